// Strokes, by pointer or keyboard. They show at once and go to the server once per animation frame.

import { byId, checkRadio, onRadio, setText } from "../../common/dom.js";
import { edit, send } from "../connection.js";
import { SIZE } from "../protocol.js";
import { state, update } from "../store.js";
import { ARROWS, cellsAlong, pointOf } from "./grid.js";

/** @import {Brush} from "../protocol.js" */
/** @import {Point} from "./grid.js" */

const board = byId("board");
/** @type {{pointer: number, number: number, brush: Brush, at: Point, unsent: Set<number>} | null} */
let stroke = null;
/** @type {Point} */
let keyboardAt = [SIZE / 2, SIZE / 2];
let lastNumber = Date.now(); // Unlike a counter from zero, this cannot repeat a number from before a reload.

/** @param {Brush} brush */
const sizeOf = (brush) => (brush === "start" ? 1 : byId("brush-size", HTMLInputElement).valueAsNumber);

/** @param {number} number @param {Brush} brush @param {number[]} cells */
function paint(number, brush, cells) {
  if (!cells.length) return;
  edit({ type: "paint", stroke: number, brush, cells: brush === "start" ? cells.slice(-1) : cells });
  if (state.view === "belief") update({ view: "both" }); // There the paint would be invisible.
}

function flush() {
  if (!stroke) return;
  paint(stroke.number, stroke.brush, [...stroke.unsent]);
  stroke.unsent.clear();
}

/** @param {Point} to */
function extend(to) {
  if (!stroke) return;
  if (!stroke.unsent.size) requestAnimationFrame(flush);
  for (const cell of cellsAlong(stroke.at, to, sizeOf(stroke.brush))) stroke.unsent.add(cell);
  stroke.at = to;
}

/** @param {PointerEvent} event */
function press(event) {
  if (stroke || state.round || event.button === 1) return;
  const brush = event.button === 0 ? state.brush : "erase"; // The right button, or a pen's eraser.
  stroke = { pointer: event.pointerId, number: ++lastNumber, brush, at: pointOf(event, board), unsent: new Set() };
  send({ type: "hold", on: true });
  extend(stroke.at);
  flush();
  board.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function drag(event) {
  if (state.round) return;
  const at = pointOf(event, board);
  update({ cursor: event.pointerType === "touch" ? [] : cellsAlong(at, at, sizeOf(state.brush)) });
  if (event.pointerId !== stroke?.pointer) return;
  // Browsers offer the moves between two events only on secure pages.
  for (const part of event.getCoalescedEvents?.() ?? []) extend(pointOf(part, board));
  extend(at);
}

/** @param {PointerEvent} event */
function release(event) {
  if (event.pointerId !== stroke?.pointer) return;
  if (event.type === "pointerup") extend(pointOf(event, board));
  flush();
  stroke = null;
  if (!state.round) send({ type: "hold", on: false });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const erases = event.key === "Delete" || event.key === "Backspace";
  const arrow = ARROWS[event.key];
  if (state.round || !(arrow || erases || event.key === "Enter")) return;
  event.preventDefault();
  const from = keyboardAt;
  const clamp = (/** @type {number} */ value) => Math.max(0, Math.min(SIZE - 1, value));
  if (arrow) keyboardAt = [clamp(from[0] + arrow[0]), clamp(from[1] + arrow[1])];
  const brush = erases ? "erase" : state.brush;
  const drawsLine = arrow && event.shiftKey;
  if (!drawsLine) lastNumber++;
  if (!arrow || drawsLine) paint(lastNumber, brush, cellsAlong(from, keyboardAt, sizeOf(brush)));
  else setText("story", `Brush at row ${keyboardAt[1] + 1}, column ${keyboardAt[0] + 1}. Enter paints.`);
  showKeyboardCursor();
}

function showKeyboardCursor() {
  update({ cursor: cellsAlong(keyboardAt, keyboardAt, sizeOf(state.brush)) });
}

export function mountPainter() {
  checkRadio("brushes", state.brush); // A browser may have restored another, with no event.
  onRadio("brushes", (brush) => update({ brush }));
  board.addEventListener("pointerdown", press);
  board.addEventListener("pointermove", drag);
  board.addEventListener("pointerup", release);
  board.addEventListener("pointercancel", release);
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("keydown", onKey);
  board.addEventListener("focus", () => board.matches(":focus-visible") && showKeyboardCursor());
  for (const leaving of ["pointerleave", "blur"]) board.addEventListener(leaving, () => update({ cursor: [] }));
}
