// Looking back through the frames already received. The game itself never moves.

import { byId } from "../../common/dom.js";
import { percent } from "../../common/format.js";
import { moveOf } from "../seat/decision.js";
import { follows } from "../seat/seat.js";
import { framesOf, isRunning, shownFrame, shownIndex, shownModel } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** @import {Frame} from "../net/protocol.js" */

const scrubber = byId("scrubber", HTMLInputElement);
/** @type {[HTMLButtonElement, (frame: Frame) => boolean][]} */
const jumps = [
  [byId("last-firing", HTMLButtonElement), (frame) => Boolean(frame.gate?.fired)],
  [byId("last-queen", HTMLButtonElement), (frame) => moveOf(frame, shownModel()?.moves ?? [])?.kind === "queen"],
];

/** @param {number} index */
const rewindTo = (index) => dispatch("rewoundBy", framesOf().length - 1 - index);

/** The latest such frame before the one on show, so that each click goes further back; else the latest of all.
 * @param {(frame: Frame) => boolean} wanted */
function previous(wanted) {
  const earlier = framesOf().slice(0, shownIndex()).findLastIndex(wanted);
  return earlier >= 0 ? earlier : framesOf().findLastIndex(wanted);
}

/** The slider's solid track, left open wherever moves are missing between two frames. @param {Frame[]} frames */
function trackOf(frames) {
  const stops = frames.slice(1).map((frame, index) => {
    const colour = follows(frames[index], frame) ? "var(--strong)" : "transparent";
    return `${colour} 0 ${percent((index + 1) / (frames.length - 1), 2)}`;
  });
  return `linear-gradient(90deg, ${stops.join(", ")})`;
}

const isIdle = () => isRunning() || framesOf().length < 2;

function drawTrack() {
  byId("rewind").classList.toggle("idle", isIdle());
  if (!isIdle()) scrubber.style.setProperty("--recorded", trackOf(framesOf()));
}

function drawRewind() {
  if (isIdle()) return;
  scrubber.max = String(framesOf().length - 1);
  scrubber.value = String(shownIndex());
  scrubber.ariaValueText = `episode ${shownFrame()?.episode}, tick ${shownFrame()?.tick}`;
  for (const [button, wanted] of jumps) button.disabled = previous(wanted) < 0;
  byId("last-firing").hidden = !shownFrame()?.gate;
  byId("last-queen").hidden = !shownModel()?.moves.some(({ kind }) => kind === "queen");
}

export function mountRewind() {
  scrubber.addEventListener("input", () => rewindTo(scrubber.valueAsNumber));
  for (const [button, wanted] of jumps) button.addEventListener("click", () => rewindTo(previous(wanted)));
  watch(() => [framesOf(), isRunning()], drawTrack);
  watch(() => [framesOf(), state.rewound, isRunning()], drawRewind);
}
