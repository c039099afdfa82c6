// Strokes on a canvas, by pointer or keyboard. A pointer's are passed on once per animation frame.

import { ARROWS, cellsAlong, pointOf, SIZE } from "./grid.js";

/** @import {Brush} from "../net/protocol.js" */
/** @import {Point} from "./grid.js" */

/**
 * @typedef {(cells: number[]) => void} Stroke Adds cells to one undo step.
 *
 * @typedef {object} Easel Whatever is being painted.
 * @property {(byTouch: boolean) => Brush | null} brush The brush that would paint, if any.
 * @property {(brush: Brush) => number} sizeOf
 * @property {(brush: Brush) => Stroke} beginStroke
 * @property {(on: boolean) => void} hold Called when a pointer goes down, and when it lifts.
 * @property {(cells: number[]) => void} hover
 * @property {(words: string) => void} announce
 */

/** @param {HTMLElement} canvas @param {Easel} easel */
function paintByPointer(canvas, easel) {
  /** @type {{pointer: number, add: Stroke, size: number, at: Point, unsent: Set<number>} | null} */
  let stroke = null;

  function flush() {
    if (!stroke?.unsent.size) return;
    stroke.add([...stroke.unsent]);
    stroke.unsent.clear();
  }

  /** @param {PointerEvent} event */
  function extend(event) {
    if (!stroke) return;
    if (!stroke.unsent.size) requestAnimationFrame(flush);
    const to = pointOf(event, canvas);
    for (const cell of cellsAlong(stroke.at, to, stroke.size)) stroke.unsent.add(cell);
    stroke.at = to;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== stroke?.pointer) return;
    if (event.type === "pointerup") extend(event);
    flush();
    stroke = null;
    easel.hold(false);
  }

  canvas.addEventListener("pointerdown", (event) => {
    const inHand = easel.brush(event.pointerType === "touch");
    if (stroke || !inHand || event.button === 1) return;
    const brush = event.button === 0 ? inHand : "erase"; // The right button, or a pen's eraser.
    const [add, size] = [easel.beginStroke(brush), easel.sizeOf(brush)];
    stroke = { pointer: event.pointerId, add, size, at: pointOf(event, canvas), unsent: new Set() };
    easel.hold(true);
    extend(event);
    flush();
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [at, brush] = [pointOf(event, canvas), event.pointerType !== "touch" && easel.brush(false)];
    if (brush) easel.hover(cellsAlong(at, at, easel.sizeOf(brush)));
    if (event.pointerId !== stroke?.pointer) return;
    // Browsers offer the moves between two events only on secure pages.
    for (const part of [...(event.getCoalescedEvents?.() ?? []), event]) extend(part);
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {HTMLElement} canvas @param {Easel} easel */
function paintByKeyboard(canvas, easel) {
  /** @type {Point} */
  let at = [SIZE / 2, SIZE / 2];
  /** The line that Shift and the arrows are drawing. Anything else ends it. @type {Stroke | null} */
  let line = null;
  const clamp = (/** @type {number} */ value) => Math.max(0, Math.min(SIZE - 1, value));

  function showCursor() {
    const brush = easel.brush(false);
    if (brush) easel.hover(cellsAlong(at, at, easel.sizeOf(brush)));
  }

  canvas.addEventListener("keydown", (event) => {
    const [arrow, erases] = [ARROWS[event.key], event.key === "Delete" || event.key === "Backspace"];
    const drawsLine = arrow && event.shiftKey;
    if (!drawsLine && event.key !== "Shift") line = null;
    const inHand = easel.brush(false);
    if (!inHand || !(arrow || erases || event.key === "Enter")) return;
    event.preventDefault();
    const [from, brush] = [at, erases ? "erase" : inHand];
    if (arrow) at = [clamp(from[0] + arrow[0]), clamp(from[1] + arrow[1])];
    if (drawsLine) line ??= easel.beginStroke(brush);
    if (drawsLine || !arrow) (line ?? easel.beginStroke(brush))(cellsAlong(from, at, easel.sizeOf(brush)));
    else easel.announce(`Brush at row ${at[1] + 1}, column ${at[0] + 1}. Enter paints.`);
    showCursor();
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && showCursor());
  for (const ending of ["blur", "pointerdown"]) canvas.addEventListener(ending, () => (line = null));
}

/** @param {HTMLElement} canvas @param {Easel} easel */
export function attachPainter(canvas, easel) {
  paintByPointer(canvas, easel);
  paintByKeyboard(canvas, easel);
  for (const leaving of ["pointerleave", "blur"]) canvas.addEventListener(leaving, () => easel.hover([]));
}
