// A seat: what one digger has done lately.

/** @import {Curve, Frame, Update, Weights} from "../net/protocol.js" */
/** @typedef {{frames: Frame[], curve: Curve | null, weights?: Weights, update?: Update}} Seat The frames are oldest first. */

export const SEAT_LETTERS = ["A", "B"];
/** How many episodes go into a running mean. */
export const RECENT_EPISODES = 10;
const KEPT_FRAMES = 600;

/** @type {Seat} */
export const EMPTY_SEAT = { frames: [], curve: null };

/** Frames of one moment differ only by an edit, such as a stroke. @param {Frame} frame */
export const momentOf = ({ game, model, episode, tick }) => `${game} ${model} ${episode} ${tick}`;

/** @param {Frame | undefined} last @param {Frame} frame */
export const hasMoved = (last, frame) => !last || momentOf(last) !== momentOf(frame);

/** Whether no move is missing between two frames. Flat out, the server sends only a few of them.
 * @param {Frame} last @param {Frame} frame */
export const follows = (last, frame) =>
  frame.episode === last.episode
    ? frame.tick === last.tick + 1
    : frame.episode === last.episode + 1 && last.over && frame.tick <= 1;

/** Like `follows`, but in a race a seat may also stand still while the other moves.
 * @param {Frame} last @param {Frame} frame */
export const joins = (last, frame) => !hasMoved(last, frame) || follows(last, frame);

/** @param {Frame} last @param {Frame} frame */
const progress = (last, frame) => frame.episode - last.episode || frame.tick - last.tick;

/** Every seat gains a frame or none does, so that one index means one moment in them all.
 * @param {Seat[]} seats @param {Frame[]} frames One for each seat. @returns {Seat[]} */
export function withFrames(seats, frames) {
  const lasts = frames.map((_, index) => seats[index]?.frames.at(-1));
  const startedOver = frames.some((frame, index) => {
    const last = lasts[index];
    return !last || progress(last, frame) < 0 || frame.game !== last.game || frame.model !== last.model;
  });
  const moved = frames.some((frame, index) => hasMoved(lasts[index], frame));
  return frames.map((frame, index) => {
    const seat = seats[index] ?? EMPTY_SEAT;
    const earlier = startedOver ? [] : moved ? seat.frames.slice(1 - KEPT_FRAMES) : seat.frames.slice(0, -1);
    return { ...seat, frames: [...earlier, frame] };
  });
}

/** Fits moments that were too fast to record into the seats' frames, and says how far back the last of them is.
 * A seat that has no frame of such a moment repeats its next one, marked `unrecorded`.
 * @param {Seat[]} seats @param {import("../net/protocol.js").Highlight} highlight */
export function withHighlight(seats, { seat, frames, others }) {
  const lists = seats.map((each) => [...each.frames]);
  const own = lists[seat];
  let at = own.length - 1;
  for (const [index, frame] of frames.entries()) {
    at = own.findIndex((known) => !known.unrecorded && !hasMoved(known, frame));
    if (at >= 0) continue;
    const later = own.findIndex((known) => progress(frame, known) > 0);
    at = later < 0 ? own.length - 1 : later;
    for (const list of lists)
      list.splice(at, 0, list === own ? frame : (others[index] ?? { ...list[at], unrecorded: true }));
  }
  return { seats: seats.map((each, index) => ({ ...each, frames: lists[index] })), rewound: own.length - 1 - at };
}
