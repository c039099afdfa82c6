// The still part of the board: fog, belief, dug cells, gold and stones. Drawn in device pixels, for crisp edges.

import { html } from "../../common/dom.js";
import { bytesOf } from "../net/protocol.js";
import { Fog, unsensedIn } from "./fog.js";
import { SIZE, SYMBOLS } from "./grid.js";
import { fillWithSprite, SPRITES } from "./sprites.js";

/** @import {Command, View} from "../net/protocol.js" */
/** @import {Palette} from "./sprites.js" */
/** @typedef {{view: View | undefined, cells: string, mode: "world" | "belief" | "both", clear: boolean}} Ground */

const DUG = "-gs";
const WORTH_A_GLOW = 0.1;
const WORTH_A_GHOST = 0.2;
const UNDER_FOG = 0.3;

/** The board with the strokes that the server has not confirmed yet. @param {string} cells @param {Command[]} edits */
export function withWetPaint(cells, edits) {
  const symbols = [...cells];
  for (const { brush, cells: painted = [] } of edits) {
    for (const cell of painted) symbols[cell] = SYMBOLS[brush ?? "erase"];
  }
  return symbols.join("");
}

export class CellLayer {
  /** @param {Palette} palette @param {number} pixels The board's width. */
  constructor(palette, pixels) {
    this.palette = palette;
    this.fog = new Fog(palette);
    const edges = Array.from({ length: SIZE + 1 }, (_, index) => Math.round((index * pixels) / SIZE));
    this.edges = edges;
    /** @type {[x: number, y: number, width: number, height: number][]} */
    this.boxes = Array.from({ length: SIZE * SIZE }, (_, cell) => {
      const [column, row] = [cell % SIZE, Math.floor(cell / SIZE)];
      return [edges[column], edges[row], edges[column + 1] - edges[column], edges[row + 1] - edges[row]];
    });
    const stamp = (/** @type {import("./sprites.js").Sprite} */ sprite) =>
      fillWithSprite(html("canvas"), palette, sprite, Math.round(pixels / SIZE));
    const stone = stamp(SPRITES.stone);
    /** @type {Record<string, HTMLCanvasElement>} */
    this.stamps = { G: stamp(SPRITES.gold), S: stone, s: stone, g: stamp(SPRITES.taken) };
  }

  /** @param {CanvasRenderingContext2D} context @param {Ground} ground */
  draw(context, { view, cells, mode, clear }) {
    const { boxes, edges, palette, stamps } = this;
    const pixels = edges[SIZE];
    const believer = mode === "world" ? undefined : view;
    const [gold, stone] = believer ? [bytesOf(believer.belief), bytesOf(believer.stone_belief)] : [];
    const unsensed = believer && unsensedIn(believer);
    context.fillStyle = palette.ground;
    context.fillRect(0, 0, pixels, pixels);
    if (unsensed) this.fog.draw(context, unsensed, pixels);
    boxes.forEach((box, cell) => {
      const dug = DUG.includes(cells[cell]);
      const [goldChance, stoneChance] = [(gold?.[cell] ?? 0) / 255, (stone?.[cell] ?? 0) / 255];
      if (dug || goldChance > WORTH_A_GLOW) {
        context.globalAlpha = dug ? 1 : 0.8 * (goldChance - WORTH_A_GLOW) ** 0.7;
        context.fillStyle = dug ? palette.dug : palette.heat;
        context.fillRect(...box);
      }
      const guessing = mode === "belief" && !dug;
      const stamp = stamps[guessing ? (goldChance > stoneChance ? "G" : "S") : cells[cell]];
      const opacity = guessing ? Math.max(goldChance, stoneChance) : unsensed?.[cell] && !clear ? UNDER_FOG : 1;
      if (stamp && opacity > WORTH_A_GHOST) {
        context.globalAlpha = opacity;
        context.drawImage(stamp, box[0], box[1]);
      }
    });
    context.globalAlpha = 1;
    context.fillStyle = palette.grid;
    const hairline = Math.max(1, Math.floor(devicePixelRatio));
    for (const edge of edges.slice(1, -1)) {
      context.fillRect(edge, 0, hairline, pixels);
      context.fillRect(0, edge, pixels, hairline);
    }
  }
}
