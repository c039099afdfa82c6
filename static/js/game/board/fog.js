// The fog over ground that the sensor has not reached.

import { html } from "../../common/dom.js";
import { bytesOf } from "../net/protocol.js";
import { SIZE } from "./grid.js";

/** The fog is drawn this many pixels to a cell and then stretched, which softens its edge. */
const GRAIN = 2;
const WIDTH = SIZE * GRAIN;

/** For each cell, whether the sensor has never read it.
 * @param {import("../net/protocol.js").View} view */
export const unsensedIn = (view) => Array.from(bytesOf(view.unseen), (byte) => byte > 127);

/** Slow billows between 0 and 1, the same on every board. @param {number} x @param {number} y */
const billow = (x, y) =>
  0.5 +
  0.3 * Math.sin(x * 0.31 + 2 * Math.sin(y * 0.23)) * Math.cos(y * 0.37 - x * 0.11) +
  0.2 * Math.sin(x * 0.53 + y * 0.71 + 2 * Math.cos(x * 0.4));

export class Fog {
  /** @param {import("./sprites.js").Palette} palette */
  constructor(palette) {
    const canvas = html("canvas", { width: WIDTH, height: WIDTH });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = palette.fog;
    context.fillRect(0, 0, WIDTH, WIDTH);
    context.fillStyle = palette.mist;
    for (let y = 0; y < WIDTH; y++) {
      for (let x = 0; x < WIDTH; x++) {
        context.globalAlpha = billow(x / GRAIN, y / GRAIN);
        context.fillRect(x, y, 1, 1);
      }
    }
    this.context = context;
    this.image = context.getImageData(0, 0, WIDTH, WIDTH);
  }

  /** @param {CanvasRenderingContext2D} target @param {boolean[]} unsensed @param {number} pixels */
  draw(target, unsensed, pixels) {
    for (let at = 0; at < WIDTH * WIDTH; at++) {
      const cell = Math.floor(at / WIDTH / GRAIN) * SIZE + Math.floor((at % WIDTH) / GRAIN);
      this.image.data[4 * at + 3] = unsensed[cell] ? 255 : 0;
    }
    this.context.putImageData(this.image, 0, 0);
    target.drawImage(this.context.canvas, 0, 0, pixels, pixels);
  }
}
