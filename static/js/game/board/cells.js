// The still part of the board: belief, dug cells, gold and stones. Drawn in device pixels, for crisp edges.

import { html } from "../../common/dom.js";
import { bytesOf, SIZE } from "../protocol.js";
import { fillWithSprite, SPRITES } from "./sprites.js";

/** @import {Command, View} from "../protocol.js" */
/** @import {Palette} from "./sprites.js" */

const WET_SYMBOLS = { gold: "G", stone: "S", erase: ".", start: "." };
const DUG = "-gs";
const WORTH_A_GHOST = 0.2;

/** The board with the strokes that the server has not confirmed yet. @param {string} cells @param {Command[]} edits */
export function withWetPaint(cells, edits) {
  const symbols = [...cells];
  for (const { brush, cells: painted = [] } of edits) {
    for (const cell of painted) symbols[cell] = WET_SYMBOLS[brush ?? "erase"];
  }
  return symbols.join("");
}

export class CellLayer {
  /** @param {Palette} palette @param {number} pixels The board's width. */
  constructor(palette, pixels) {
    this.palette = palette;
    this.edges = Array.from({ length: SIZE + 1 }, (_, index) => Math.round((index * pixels) / SIZE));
    const stamp = (/** @type {import("./sprites.js").Sprite} */ sprite) =>
      fillWithSprite(html("canvas"), palette, sprite, Math.round(pixels / SIZE));
    const stone = stamp(SPRITES.stone);
    /** @type {Record<string, HTMLCanvasElement>} */
    this.stamps = { G: stamp(SPRITES.gold), S: stone, s: stone, g: stamp(SPRITES.taken) };
  }

  /** @param {CanvasRenderingContext2D} context @param {View | undefined} view
   * @param {string} cells @param {"world" | "belief" | "both"} mode */
  draw(context, view, cells, mode) {
    const { edges, palette, stamps } = this;
    const pixels = edges[SIZE];
    const [gold, stone] = view && mode !== "world" ? [bytesOf(view.belief), bytesOf(view.stone_belief)] : [];
    context.fillStyle = palette.ground;
    context.fillRect(0, 0, pixels, pixels);
    for (let cell = 0; cell < cells.length; cell++) {
      const [column, row] = [cell % SIZE, Math.floor(cell / SIZE)];
      const [x, y, symbol] = [edges[column], edges[row], cells[cell]];
      const [dug, goldChance, stoneChance] = [
        DUG.includes(symbol),
        (gold?.[cell] ?? 0) / 255,
        (stone?.[cell] ?? 0) / 255,
      ];
      if (dug || goldChance) {
        // The power lifts low chances, so that unseen ground (8%) stands out from ground known to be bare.
        context.globalAlpha = dug ? 1 : 0.8 * goldChance ** 0.68;
        context.fillStyle = dug ? palette.dug : palette.heat;
        context.fillRect(x, y, edges[column + 1] - x, edges[row + 1] - y);
      }
      const guessing = mode === "belief" && !dug;
      const stamp = stamps[guessing ? (goldChance > stoneChance ? "G" : "S") : symbol];
      const opacity = guessing ? Math.max(goldChance, stoneChance) : 1;
      if (stamp && opacity > WORTH_A_GHOST) {
        context.globalAlpha = opacity;
        context.drawImage(stamp, x, y);
      }
    }
    context.globalAlpha = 1;
    context.fillStyle = palette.grid;
    const hairline = Math.max(1, Math.floor(devicePixelRatio));
    for (const edge of edges.slice(1, -1)) {
      context.fillRect(edge, 0, hairline, pixels);
      context.fillRect(0, edge, pixels, hairline);
    }
  }
}
