// Looking back through the frames already received. The game itself never moves.

import { byId } from "../../common/dom.js";
import { percent } from "../../common/format.js";
import { send } from "../net/connection.js";
import { moveOf } from "../seat/decision.js";
import { hasMoved, joins } from "../seat/seat.js";
import { framesOf, isRunning, shownFrame, shownIndex, shownMoves } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** @import {Frame} from "../net/protocol.js" */

const scrubber = byId("scrubber", HTMLInputElement);
/** @type {Record<string, [HTMLButtonElement, (frame: Frame) => boolean]>} */
const EVENTS = {
  firing: [byId("last-firing", HTMLButtonElement), (frame) => Boolean(frame.gate?.fired)],
  queen_jump: [byId("last-queen", HTMLButtonElement), (frame) => moveOf(frame, shownMoves())?.kind === "queen"],
};

/** @param {number} index */
const rewindTo = (index) => dispatch("rewoundBy", framesOf().length - 1 - index);

/** The server knows the true last one. From there, each click goes to the one before among the frames at hand.
 * @param {string} event */
function lookBack(event) {
  const wanted = (/** @type {Frame} */ frame) => !frame.unrecorded && EVENTS[event][1](frame);
  const [frames, shown] = [framesOf(), shownIndex()];
  const earlier = frames.slice(0, shown).findLastIndex((frame) => wanted(frame) && hasMoved(frame, frames[shown]));
  const isUnbroken =
    earlier >= 0 && frames.slice(earlier, shown).every((frame, at) => joins(frame, frames[earlier + at + 1]));
  if (wanted(frames[shown]) && isUnbroken) rewindTo(earlier);
  else send({ type: "look_back", seat: state.picked, event });
}

/** The slider's solid track, left open wherever moves are missing between two frames. @param {Frame[]} frames */
function trackOf(frames) {
  const stops = frames.slice(1).map((frame, index) => {
    const colour = joins(frames[index], frame) && !frame.unrecorded ? "var(--strong)" : "transparent";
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
  for (const [event, [button]] of Object.entries(EVENTS))
    button.disabled = !framesOf().at(-1)?.highlights.includes(event);
  byId("last-firing").hidden = !shownFrame()?.gate;
  byId("last-queen").hidden = !shownMoves().some(({ kind }) => kind === "queen");
}

export function mountRewind() {
  scrubber.addEventListener("input", () => rewindTo(scrubber.valueAsNumber));
  for (const [event, [button]] of Object.entries(EVENTS)) button.addEventListener("click", () => lookBack(event));
  watch(() => [framesOf(), isRunning()], drawTrack);
  watch(() => [framesOf(), state.rewound, isRunning()], drawRewind);
}
