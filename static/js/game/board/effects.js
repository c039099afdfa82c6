// What a move sets off: a dug gem pops, and a struck stone jolts the digger.

import { centreOf } from "./grid.js";
import { SPRITES } from "./sprites.js";

/** @import {View} from "../net/protocol.js" */
/** @import {Pen} from "./marks.js" */

export const POP_MS = 520;
const JOLT_MS = 320;
const SPARKS = 6;

/** How far to one side a jolt has thrown something, in cells. @param {number} age */
const shake = (age) => (age < JOLT_MS ? 0.22 * (1 - age / JOLT_MS) * Math.sin(age / 16) : 0);

/** @param {Pen} pen @param {number} cell @param {number} share */
function pop(pen, cell, share) {
  const [[x, y], flown] = [centreOf(cell), 1 - (1 - share) ** 3];
  for (let spark = 0; spark < SPARKS; spark++) {
    const [angle, reach] = [cell + (2 * Math.PI * spark) / SPARKS, 0.4 + flown];
    pen.sprite(SPRITES.spark, [x + reach * Math.cos(angle), y + reach * Math.sin(angle)], 1 - share, 1.2 - share);
  }
  pen.sprite(SPRITES.gold, [x, y - 1.3 * flown], 1 - share ** 3, 1 + 0.8 * flown);
}

/** @param {Pen} pen @param {number} cell @param {number} age */
function jolt(pen, cell, age) {
  const [[x, y], share] = [centreOf(cell), age / JOLT_MS];
  pen.sprite(SPRITES.impact, [x, y], 1 - share, 1.5 + share);
  pen.sprite(SPRITES.stone, [x + shake(age), y], 1, 1.5 - 0.5 * share);
}

/**
 * Plays out the move between two views, and returns how far it has shaken the digger.
 * @param {Pen} pen @param {View} before @param {View} after @param {number} age
 * @param {number[]} [path] The cells crossed. Without them, a stone that was struck before does not stir.
 */
export function drawDig(pen, before, after, age, path = []) {
  if (age >= POP_MS || after.tick !== before.tick + 1) return 0;
  for (let cell = 0; cell < after.cells.length; cell++) {
    const [symbol, changed] = [after.cells[cell], after.cells[cell] !== before.cells[cell]];
    if (symbol === "g" && changed) pop(pen, cell, age / POP_MS);
    if (symbol === "s" && age < JOLT_MS && (changed || path.includes(cell))) jolt(pen, cell, age);
  }
  return after.stones > before.stones ? shake(age) : 0;
}
