// A seat: what one digger has done lately.

/** @import {Curve, Frame} from "../net/protocol.js" */
/** @typedef {{frames: Frame[], curve: Curve | null}} Seat The frames are oldest first. */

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

/** @param {Seat} seat @param {Frame} frame @returns {Seat} */
export function withFrame(seat, frame) {
  const last = seat.frames.at(-1) ?? frame;
  const progress = frame.episode - last.episode || frame.tick - last.tick;
  const startedOver = progress < 0 || frame.game !== last.game || frame.model !== last.model;
  const earlier = startedOver ? [] : progress ? seat.frames.slice(1 - KEPT_FRAMES) : seat.frames.slice(0, -1);
  return { ...seat, frames: [...earlier, frame] };
}
