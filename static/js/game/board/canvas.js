// The board's canvas: its size, its colours, and when to draw it.

import { all, byId, html } from "../../common/dom.js";
import { SIZE } from "../protocol.js";
import { shownFrame, state, watch } from "../store.js";
import { CellLayer, withWetPaint } from "./cells.js";
import { Pen } from "./marks.js";
import { drawRound, drawRun } from "./scenes.js";
import { fillWithSprite, readPalette, SPRITES } from "./sprites.js";

const board = byId("board", HTMLCanvasElement);
/** The cells change once a tick at most, so between ticks they are copied from here. */
const still = html("canvas");
const [context, stillContext] = [board, still].map(
  (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false })),
);
/** @type {CellLayer | undefined} */
let layer;
let animation = 0;
let fittedRatio = 0;

function drawCells() {
  const { round } = state;
  if (round?.outcome) return layer?.draw(stillContext, round, round.outcome.board, "world");
  if (round) return layer?.draw(stillContext, round, round.cells, "belief");
  const cells = withWetPaint(shownFrame()?.cells ?? ".".repeat(SIZE * SIZE), state.unconfirmed);
  layer?.draw(stillContext, shownFrame(), cells, state.view);
}

function drawBoard() {
  cancelAnimationFrame(animation);
  if (!layer) return;
  context.resetTransform();
  context.drawImage(still, 0, 0);
  context.scale(board.width / SIZE, board.width / SIZE);
  const [pen, frame, now] = [new Pen(context, layer.palette), shownFrame(), performance.now()];
  const moving = state.round ? drawRound(pen, state.round, now) : frame && drawRun(pen, frame, now);
  if (!state.round) pen.tint(state.cursor, "ink", 0.25);
  if (moving) animation = requestAnimationFrame(drawBoard);
}

/** Matches the canvas to the screen's pixels and colour scheme. */
function fit() {
  fittedRatio = devicePixelRatio;
  const pixels = Math.max(SIZE, Math.round(board.getBoundingClientRect().width * devicePixelRatio));
  board.width = board.height = still.width = still.height = pixels;
  layer = new CellLayer(readPalette(board), pixels);
  for (const icon of /** @type {HTMLCanvasElement[]} */ (all("[data-sprite]"))) {
    const sprite = SPRITES[/** @type {keyof typeof SPRITES} */ (icon.dataset.sprite)];
    fillWithSprite(
      icon,
      layer.palette,
      sprite,
      Math.round(Number.parseFloat(getComputedStyle(icon).width) * devicePixelRatio),
    );
  }
  drawCells();
  drawBoard();
}

export function mountBoard() {
  new ResizeObserver(fit).observe(board);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
  // Moving to another screen changes the ratio, and no event says so in every browser.
  setInterval(() => fittedRatio === devicePixelRatio || fit(), 200);
  const cellInputs = () => [shownFrame(), state.round, state.unconfirmed, state.view];
  watch(cellInputs, drawCells);
  watch(() => [...cellInputs(), state.cursor, state.aimed, state.compared, state.askingWhy, state.routes], drawBoard);
}
