// The brushes, the view, and the easel that every board paints on.

import { all, byId, checkRadio, onRadio } from "../../common/dom.js";
import { drawSpriteIcons } from "../board/sprites.js";
import { edit, send } from "../net/connection.js";
import { shownRound } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

const FIRST_BRUSH = "gold";
const size = byId("brush-size", HTMLInputElement);
const touchScreen = matchMedia("(pointer: coarse)");
let lastStroke = Date.now(); // Unlike a counter from zero, this cannot repeat a number from before a reload.

/** A mouse shows that it means to paint by hovering, and a finger by holding a brush. */
export const isPainting = () =>
  state.cursor.length > 0 ||
  state.unconfirmed.some(({ type }) => type === "paint") ||
  (touchScreen.matches && state.brush !== null);

/** @type {import("../board/painter.js").Easel} */
export const easel = {
  brush: (byTouch) => (shownRound() ? null : (state.brush ?? (byTouch ? null : FIRST_BRUSH))),
  sizeOf: (brush) => (brush === "start" ? 1 : state.brushSize),
  beginStroke(brush) {
    const stroke = ++lastStroke;
    dispatch("brushChosen", state.brush ?? FIRST_BRUSH);
    dispatch("noticeGiven", ""); // The last one was about the board as it was.
    return (cells) => edit({ type: "paint", stroke, brush, cells: brush === "start" ? cells.slice(-1) : cells });
  },
  hold: (on) => shownRound() || send({ type: "hold", on }),
  hover: (cells) => dispatch("cursorMoved", cells),
  announce: (words) => dispatch("noticeGiven", words),
};

function showTools() {
  checkRadio("brushes", state.brush ?? "");
  checkRadio("views", state.view);
  size.value = String(state.brushSize);
  byId("game").classList.toggle("brush-in-hand", easel.brush(true) !== null);
}

export function mountPaint() {
  if (!matchMedia("(any-pointer: coarse)").matches) dispatch("brushChosen", FIRST_BRUSH);
  onRadio("brushes", (brush) => dispatch("brushChosen", brush));
  onRadio("views", (view) => dispatch("viewChosen", view));
  size.addEventListener("input", () => dispatch("brushSized", size.valueAsNumber));
  byId("put-down").addEventListener("click", () => dispatch("brushChosen", null));
  for (const button of all("[data-generate]")) {
    button.addEventListener("click", () => edit({ type: "generate", world: button.dataset.generate }));
  }
  watch(() => [state.brush, state.brushSize, state.view, easel.brush(true)], showTools);
  drawSpriteIcons(byId("board"));
}
