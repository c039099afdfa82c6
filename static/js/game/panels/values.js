// The picked seat's action values.

import { byId, setText } from "../../common/dom.js";
import { Bars, describeChoice } from "../seat/bars.js";
import { shownFrame, shownModel, shownMoves } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** @type {Bars | undefined} */
let bars;

function buildBars() {
  bars = new Bars(byId("bars"), shownMoves(), {
    onPick: (action) => dispatch("moveCompared", action),
    onAim: (action) => dispatch("moveAimed", action),
  });
  byId("plan-key").hidden = !shownModel()?.plans;
}

function drawBars() {
  bars?.show(shownFrame(), state.compared);
  setText("choice", describeChoice(shownFrame(), shownMoves()));
}

export function mountValues() {
  watch(() => [shownModel()], buildBars);
  watch(() => [shownModel(), shownFrame(), state.compared], drawBars);
}
