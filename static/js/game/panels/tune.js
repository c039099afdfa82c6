// Tune: the picked digger's settings, then the rules, then its features.

import { byId, html } from "../../common/dom.js";
import { edit } from "../net/connection.js";
import { modelOf, settingsOf } from "../shown.js";
import { state, watch } from "../store.js";
import { knobFor } from "./knob.js";

/** @import {Setting, Value} from "../net/protocol.js" */

/** @type {Map<string, import("./knob.js").Knob>} */
const knobs = new Map();
/** Changes wait here while another is on its way, so a dragged slider builds no queue.
 * @type {{seat: number, settings: Record<string, Value>} | null} */
let waiting = null;

const isTuning = () => state.unconfirmed.some(({ type }) => type === "tune");

function sendWaiting() {
  if (waiting) edit({ type: "tune", ...waiting });
  waiting = null;
}

/** @param {string} name @param {Value} value */
function change(name, value) {
  if (waiting?.seat !== state.picked) sendWaiting();
  waiting = { seat: state.picked, settings: { ...waiting?.settings, [name]: value } };
  knobs.get(name)?.show(value);
  if (!isTuning()) sendWaiting();
}

/** @param {string} heading @param {string} remark @param {Setting[]} settings */
function groupOf(heading, remark, settings) {
  const labels = new Map(modelOf()?.terms);
  const elements = settings.map((setting) => {
    const knob = knobFor(setting, labels, (value) => change(setting.name, value));
    knobs.set(setting.name, knob);
    return knob.element;
  });
  const title = html(
    "legend",
    {},
    html("span", { class: "head" }, heading),
    " ",
    html("span", { class: "note" }, remark),
  );
  return html("fieldset", { class: "stack" }, title, ...elements);
}

function buildKnobs() {
  const { settings = [], label = "" } = modelOf() ?? {};
  const own = settings.filter(({ kind }) => kind !== "names");
  const features = settings.filter(({ kind }) => kind === "names");
  knobs.clear();
  byId("tune-panel").replaceChildren(
    groupOf(label, own.length ? "takes effect at once" : "has no settings", own),
    groupOf("Rules", "a change starts a new run", state.rules?.rules ?? []),
    ...(features.length ? [groupOf("Features", "what it knows of a move", features)] : []),
  );
}

function showValues() {
  if (isTuning()) return; // The settings are already out of date.
  if (waiting) return sendWaiting();
  for (const [name, value] of Object.entries(settingsOf()?.values ?? {})) knobs.get(name)?.show(value);
}

export function mountTune() {
  watch(() => [modelOf()], buildKnobs);
  watch(() => [modelOf(), settingsOf(), state.unconfirmed], showValues);
}
