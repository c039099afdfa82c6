// Looking back through the frames already received. The game itself never moves.

import { byId } from "../common/dom.js";
import { isRunning, moveOf, shownFrame, shownModel, state, update, watch } from "./store.js";

/** @import {Frame} from "./protocol.js" */

const scrubber = byId("scrubber", HTMLInputElement);
/** @type {[HTMLButtonElement, (frame: Frame) => boolean][]} */
const jumps = [
  [byId("last-firing", HTMLButtonElement), (frame) => frame.gate.fired],
  [byId("last-queen", HTMLButtonElement), (frame) => moveOf(frame)?.kind === "queen"],
];

/** @param {number} index */
const rewindTo = (index) => update({ rewoundTo: index < state.frames.length - 1 ? index : null });

/** The latest such frame before the one on show, so that each click goes further back; else the latest of all.
 * @param {(frame: Frame) => boolean} wanted */
function previous(wanted) {
  const earlier = state.frames.slice(0, state.rewoundTo ?? -1).findLastIndex(wanted);
  return earlier >= 0 ? earlier : state.frames.findLastIndex(wanted);
}

function drawRewind() {
  const idle = isRunning() || state.frames.length < 2;
  byId("rewind").classList.toggle("idle", idle);
  if (idle) return;
  scrubber.max = String(state.frames.length - 1);
  scrubber.value = String(state.rewoundTo ?? scrubber.max);
  scrubber.ariaValueText = `episode ${shownFrame()?.episode}, tick ${shownFrame()?.tick}`;
  for (const [button, wanted] of jumps) button.disabled = previous(wanted) < 0;
  byId("last-queen").hidden = !shownModel()?.moves.some(({ kind }) => kind === "queen");
}

export function mountRewind() {
  scrubber.addEventListener("input", () => rewindTo(scrubber.valueAsNumber));
  for (const [button, wanted] of jumps) button.addEventListener("click", () => rewindTo(previous(wanted)));
  watch(() => [state.frames, state.rewoundTo, isRunning()], drawRewind);
}
