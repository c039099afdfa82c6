// The bypass gate's pill, gauge and figures.

import { byId, setText } from "../../common/dom.js";
import { fixed, percent } from "../../common/format.js";
import { alwaysBans, shownFrame } from "../shown.js";
import { state, watch } from "../store.js";

/** @import {Gate, Hello} from "../net/protocol.js" */

/** The class of label that the gate has too few of to fit, if it has enough in all.
 * @param {Gate} gate @param {Hello} rules */
function shortage({ labels_missing, kind_missing }, { labels_per_class }) {
  if (!labels_missing || kind_missing === "any") return null;
  const name = kind_missing === "bypass" ? "bypasses" : "safe leaps";
  const held = labels_per_class - labels_missing;
  return { name, sentence: `It needs ${labels_per_class} ${name} among its samples, and has ${held}.` };
}

/** @param {Gate} gate @param {Hello} rules */
function explain(gate, rules) {
  if (alwaysBans()) return "It bans every length-8 leap, whatever it predicts. Switch it off and on to let it choose.";
  const short = shortage(gate, rules);
  if (short) return `${short.sentence} ${gate.fitted ? "It keeps its last fit." : "Another board may give it some."}`;
  if (!gate.fitted && state.settings?.frozen) return "Learning is frozen, so it collects no labels.";
  if (!gate.fitted) {
    const then = gate.on ? "comes on by itself" : "is ready, but switched off";
    return `It learns to ban leaps of 8 that fly past (bypass) gold. After ${rules.labels_to_fit} examples (labels) it ${then}.`;
  }
  const [balanced, alwaysNo] = [percent(gate.balanced_accuracy), percent(gate.always_no_accuracy)];
  return `Always answering “safe” is ${alwaysNo} right, but stops no bad leap. Counting bad and safe leaps equally, that scores 50% and the gate ${balanced} (balanced accuracy).`;
}

function drawGate() {
  const [gate, rules] = [shownFrame()?.gate, state.rules];
  byId("gate-card").hidden = gate === null;
  if (!gate || !rules) return;
  const short = shortage(gate, rules);
  const waiting = short ? `— too few ${short.name} to fit —` : "— collecting labels —";
  setText("gate-pill", gate.fitted || alwaysBans() ? (gate.on ? "ON" : "OFF") : waiting);
  byId("gate-pill").classList.toggle("on", (gate.fitted && gate.on) || alwaysBans());

  byId("collecting").hidden = gate.fitted || Boolean(short);
  byId("label-progress", HTMLProgressElement).value = gate.labels / rules.labels_to_fit;
  setText("label-count", `${Math.min(gate.labels, rules.labels_to_fit)}/${rules.labels_to_fit}`);

  byId("predicting").hidden = !gate.fitted;
  byId("meter").classList.toggle("fired", gate.fired);
  byId("meter-fill").style.width = percent(gate.p ?? 0);
  byId("meter-threshold").style.left = percent(gate.threshold);
  setText("risk", fixed(gate.p));
  setText("threshold", `τ ${gate.threshold}`);

  setText("gate-samples", gate.labels);
  setText("gate-accuracy", percent(gate.fitted ? gate.accuracy : null));
  setText("gate-fires", gate.fires);
  setText("gate-note", explain(gate, rules));
}

export const mountGate = () => watch(() => [shownFrame(), state.settings], drawGate);
