// What is drawn over the cells: routes, halos, the sensor and the digger. The unit is one cell.

import { pathOf } from "../net/protocol.js";
import { centreOf, SIZE } from "./grid.js";
import { drawSprite, SPRITES } from "./sprites.js";

/** @import {Move} from "../net/protocol.js" */
/** @import {Palette, Sprite} from "./sprites.js" */
/** @import {Point} from "./grid.js" */

/** The points along a move: a straight line, a knight's L or a queen's arc.
 * @param {number} origin @param {Move} move @param {number} landing @returns {Point[]} */
export function routeOf(origin, move, landing) {
  if (move.kind !== "queen") return [origin, ...pathOf(move, landing)].map(centreOf);
  const [[x0, y0], [x1, y1]] = [centreOf(origin), centreOf(landing)];
  // Bow towards the middle of the board, so that the arc stays on it.
  const side = Math.sign((y1 - y0) * (SIZE - x0 - x1) - (x1 - x0) * (SIZE - y0 - y1)) || 1;
  return Array.from({ length: 25 }, (_, step) => {
    const share = step / 24;
    const bow = side * 0.6 * share * (1 - share);
    return [x0 + (x1 - x0) * share + (y1 - y0) * bow, y0 + (y1 - y0) * share - (x1 - x0) * bow];
  });
}

/** The first `share` of a route. @param {Point[]} route @param {number} share @returns {Point[]} */
export function partOf(route, share) {
  if (share >= 1 || route.length < 2) return route;
  const along = Math.max(share, 0) * (route.length - 1);
  const index = Math.floor(along);
  const [[x0, y0], [x1, y1]] = [route[index], route[index + 1]];
  return [...route.slice(0, index + 1), [x0 + (x1 - x0) * (along - index), y0 + (y1 - y0) * (along - index)]];
}

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {Palette} palette */
  constructor(context, palette) {
    this.context = context;
    this.palette = palette;
  }

  /** @param {Point[]} points @param {keyof Palette} colour
   * @param {{width?: number, opacity?: number, dashes?: number[]}} [style] */
  line(points, colour, { width = 0.14, opacity = 1, dashes = [] } = {}) {
    const { context } = this;
    context.save();
    Object.assign(context, { lineWidth: width, globalAlpha: opacity, lineCap: "round", lineJoin: "round" });
    context.strokeStyle = this.palette[colour];
    context.setLineDash(dashes);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
    context.restore();
  }

  /** @param {Sprite} sprite @param {Point} centre @param {number} [opacity] @param {number} [scale] */
  sprite(sprite, centre, opacity, scale) {
    drawSprite(this.context, this.palette, sprite, centre, opacity, scale);
  }

  /** @param {number[]} cells @param {keyof Palette} colour @param {number} opacity */
  tint(cells, colour, opacity) {
    const { context } = this;
    context.globalAlpha = opacity;
    context.fillStyle = this.palette[colour];
    for (const [x, y] of cells.map(centreOf)) context.fillRect(x - 0.5, y - 0.5, 1, 1);
    context.globalAlpha = 1;
  }

  /** @param {Point} centre @param {number} sensorRadius */
  digger([x, y], sensorRadius) {
    const reach = sensorRadius + 0.5;
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ];
    const outline = corners.map(([across, down]) => /** @type {Point} */ ([x + across * reach, y + down * reach]));
    if (sensorRadius) this.line(outline, "strong", { width: 0.07, opacity: 0.55 });
    this.sprite(SPRITES.digger, [x, y]);
  }

  /** A move that is being considered. @param {number} origin @param {Move} move @param {number} landing */
  preview(origin, move, landing) {
    this.tint(pathOf(move, landing), "you", 0.25);
    this.line(routeOf(origin, move, landing), "you");
    this.sprite(SPRITES.target, centreOf(landing), 1, 1.7);
  }

  /** A few words across the top of the board. @param {string} words @param {number} opacity */
  ribbon(words, opacity) {
    const { context, palette } = this;
    const cellsPerPixel = SIZE / (context.canvas.clientWidth || context.canvas.width / 2); // A picture is on no page.
    context.save();
    context.translate(SIZE / 2, 0);
    context.scale(cellsPerPixel, cellsPerPixel);
    Object.assign(context, { font: "600 14px system-ui", textAlign: "center", textBaseline: "middle" });
    const width = context.measureText(words).width + 32;
    const fit = Math.min(1, SIZE / cellsPerPixel / width);
    context.scale(fit, fit);
    Object.assign(context, { globalAlpha: opacity, fillStyle: palette.strong });
    context.beginPath();
    context.roundRect(-width / 2, 12, width, 32, 16);
    context.fill();
    context.fillStyle = palette["on-strong"];
    context.fillText(words, 0, 29);
    context.restore();
  }

  /** @param {string} words @param {Point} centre @param {keyof Palette} colour @param {number} opacity */
  caption(words, [x, y], colour, opacity) {
    const { context } = this;
    context.save();
    context.translate(Math.min(Math.max(x, 1.5), SIZE - 1.5), Math.max(y, 1));
    context.scale(0.05, 0.05); // Browsers round tiny font sizes.
    Object.assign(context, { font: "700 22px system-ui", textAlign: "center", lineWidth: 5, lineJoin: "round" });
    Object.assign(context, { globalAlpha: opacity, strokeStyle: this.palette.ground, fillStyle: this.palette[colour] });
    context.strokeText(words, 0, 0);
    context.fillText(words, 0, 0);
    context.restore();
  }
}
