// A board on a canvas: its size, its colours, and when to draw it. It knows only the scene that it is shown.

import { html } from "../../common/dom.js";
import { momentOf } from "../seat/seat.js";
import { CellLayer } from "./cells.js";
import { SIZE } from "./grid.js";
import { Pen } from "./marks.js";
import { drawRound, drawRun, groundOf, leapMsOf } from "./scenes.js";
import { readPalette } from "./sprites.js";

/** @import {Scene} from "./scenes.js" */

/** Of the moments that arrive together, only so many are played out; the rest are history. */
const FRESH_MOMENTS = 3;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** A scene at rest, at any size. @param {Scene} scene @param {HTMLElement} board It gives the colours.
 * @param {number} pixels */
export function pictureOf(scene, board, pixels) {
  const [canvas, layer] = [
    html("canvas", { width: pixels, height: pixels }),
    new CellLayer(readPalette(board), pixels),
  ];
  const context = contextOf(canvas);
  layer.draw(context, groundOf(scene));
  context.scale(pixels / SIZE, pixels / SIZE);
  drawRun(new Pen(context, layer.palette), { ...scene, speed: 0 }, { ages: [], progress: 1, motion: false });
  return canvas;
}

export class Board {
  #canvas;
  /** The cells change once a tick at most, so between ticks they are copied from here. */
  #still = html("canvas");
  /** The cells before the latest move. They fade out, which is how the fog lifts. */
  #stillBefore = html("canvas");
  /** @type {CellLayer | undefined} */
  #layer;
  /** @type {Scene | undefined} */
  #scene;
  /** What `#still` shows. @type {unknown[]} */
  #ground = [];
  /** When each of the scene's moments was first shown, newest first. @type {Map<string, number>} */
  #births = new Map();
  #animation = 0;
  #fittedRatio = 0;
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @param {HTMLCanvasElement} canvas Its colours come from the stylesheet's `.board`. */
  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#fit()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#fit());
    // Moving to another screen changes the ratio, and no event says so in every browser.
    setInterval(() => this.#fittedRatio === devicePixelRatio || this.#fit(), 200);
  }

  /** @param {Scene} scene */
  show(scene) {
    const moments = scene.turns?.map(({ tick }) => `turn ${tick}`) ?? scene.frames?.map(momentOf) ?? [];
    if (!this.#births.has(moments[0])) [this.#still, this.#stillBefore] = [this.#stillBefore, this.#still];
    const ground = groundOf(scene);
    const stale = !this.#births.has(moments[0]) || Object.values(ground).some((part, at) => part !== this.#ground[at]);
    const birthOf = (/** @type {number} */ back) =>
      scene.still || back >= FRESH_MOMENTS ? -Infinity : performance.now();
    this.#births = new Map(moments.map((moment, back) => [moment, this.#births.get(moment) ?? birthOf(back)]));
    this.#scene = scene;
    this.#ground = Object.values(ground);
    if (stale) this.#layer?.draw(contextOf(this.#still), ground);
    this.#draw();
  }

  /** Matches the canvas to the screen's pixels and colour scheme. */
  #fit() {
    this.#fittedRatio = devicePixelRatio;
    const pixels = Math.max(SIZE, Math.round(this.#canvas.getBoundingClientRect().width * devicePixelRatio));
    this.#layer = new CellLayer(readPalette(this.#canvas), pixels);
    for (const canvas of [this.#canvas, this.#still, this.#stillBefore]) {
      canvas.width = canvas.height = pixels;
      this.#layer.draw(contextOf(canvas), groundOf(this.#scene));
    }
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#animation);
    const [scene, context, now] = [this.#scene, contextOf(this.#canvas), performance.now()];
    if (!this.#layer || !scene) return;
    const ages = [...this.#births.values()].map((birth) => now - birth);
    const motion = !this.#reducedMotion.matches && !scene.still;
    const progress = motion && ages[0] < leapMsOf(scene) ? ages[0] / leapMsOf(scene) : 1;
    context.resetTransform();
    context.drawImage(this.#still, 0, 0);
    if (progress < 1) {
      context.globalAlpha = 1 - progress;
      context.drawImage(this.#stillBefore, 0, 0);
      context.globalAlpha = 1;
    }
    context.scale(this.#canvas.width / SIZE, this.#canvas.width / SIZE);
    const pen = new Pen(context, this.#layer.palette);
    const moving = (scene.turns ? drawRound : drawRun)(pen, scene, { ages, progress, motion });
    pen.tint(scene.cursor ?? [], "ink", 0.25);
    if (moving) this.#animation = requestAnimationFrame(() => this.#draw());
  }
}
