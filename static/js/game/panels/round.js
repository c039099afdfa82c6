// Play it yourself, on the game page.

import { all, byId } from "../../common/dom.js";
import { send } from "../net/connection.js";
import { mountRoundPanel } from "../seat/round-panel.js";
import { aboutShownBoard, shownModel, shownRound } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** A round ends any looking back, so the board that was on show is noted as it begins. */
let boardLeft = {};

function showPhase() {
  const [round, wasPlaying] = [shownRound(), byId("game").classList.contains("playing")];
  byId("game").classList.toggle("playing", Boolean(round));
  for (const button of all("#share, #save, #open, #earlier")) button.toggleAttribute("disabled", Boolean(round));
  if (round && !round.outcome) scrollTo({ top: 0 });
  if (!round && wasPlaying) byId("play").focus();
}

export function mountRound() {
  byId("play-yourself").addEventListener("click", () => {
    boardLeft = aboutShownBoard();
    send({ type: "round_start", ...boardLeft, new_board: true });
  });
  for (const button of all("[data-deal]")) {
    const { deal } = button.dataset;
    button.addEventListener("click", () => {
      send({ type: "round_start", ...boardLeft, new_board: deal === "new", shown_board: deal === "shown" });
      scrollTo({ top: 0 });
    });
  }
  const showPanel = mountRoundPanel(byId("board"), {
    onMove: (action) => send({ type: "round_move", action }),
    onAim: (action) => dispatch("moveAimed", action),
    onTap: (action) => dispatch("moveTapped", action),
    onRoutes: (routes) => dispatch("routesChosen", routes),
  });
  watch(() => [Boolean(shownRound()), Boolean(shownRound()?.outcome)], showPhase);
  watch(
    () => [shownRound(), state.aimed, state.tapped, state.routes],
    () => {
      const [{ aimed, tapped, routes }, model] = [state, shownModel()];
      showPanel({ round: shownRound(), moves: model?.moves ?? [], rival: model?.label ?? "", aimed, tapped, routes });
    },
  );
}
