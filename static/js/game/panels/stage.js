// Puts a seat on a canvas: the state becomes the board's scene, and strokes on it become edits.

import { Board } from "../board/board.js";
import { attachPainter } from "../board/painter.js";
import { SCENE_FRAMES } from "../board/scenes.js";
import { hasMoved } from "../seat/seat.js";
import { framesOf, isRunning, shownFrame, shownIndex, shownMoves, shownRound } from "../shown.js";
import { state, watch } from "../store.js";
import { easel, isPainting } from "./paint.js";

/** @param {number} seat @returns {import("../board/scenes.js").Scene} */
export function sceneOf(seat) {
  const stage = {
    moves: shownMoves(shownRound() ? state.picked : seat),
    sensorRadius: state.rules?.sensor_radius ?? 0,
  };
  if (shownRound()) return { ...stage, turns: state.turns, routes: state.routes, aimed: state.tapped ?? state.aimed };
  const end = shownIndex(seat) + 1;
  return {
    ...stage,
    frames: framesOf(seat)
      .slice(Math.max(0, end - SCENE_FRAMES), end)
      .filter((frame, at, frames) => at === frames.length - 1 || hasMoved(frame, frames[at + 1]))
      .reverse(),
    speed: isRunning() ? (state.settings?.speed ?? Infinity) : 0,
    still: state.rewound > 0,
    mode: state.view,
    clear: isPainting() || !(isRunning() || shownFrame(seat)?.tick),
    wetPaint: state.unconfirmed,
    cursor: state.cursor,
    aimed: seat === state.picked ? (state.aimed ?? state.compared) : null,
  };
}

/** @param {HTMLCanvasElement} canvas @param {number} seat */
export function mountBoard(canvas, seat) {
  const board = new Board(canvas);
  attachPainter(canvas, easel);
  watch(
    () => [state],
    () => seat < state.seats.length && board.show(sceneOf(seat)),
  );
}
