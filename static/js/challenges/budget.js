// A painting as a string of symbols, which a stroke may not take over budget.

import { SIZE, SYMBOLS } from "../game/board/grid.js";

/** @import {Brush, Command} from "../game/net/protocol.js" */
/** @typedef {Record<string, any>} Budget The most of each kind, by the name of its brush. */

export const KINDS = /** @type {const} */ (["gold", "stone"]);

/** @param {string} cells @param {Brush} brush */
const cellsOf = (cells, brush) => [...cells].flatMap((symbol, cell) => (symbol === SYMBOLS[brush] ? [cell] : []));

/** @param {string} cells @param {Brush} brush @param {Budget} budget */
export const leftOf = (cells, brush, budget) => (budget[brush] ?? Infinity) - cellsOf(cells, brush).length;

/** As much of the stroke as the budget allows.
 * @param {string} cells @param {Brush} brush @param {number[]} stroke @param {Budget} budget */
export function painted(cells, brush, stroke, budget) {
  const symbols = [...cells];
  const fresh = stroke.filter((cell) => cells[cell] !== SYMBOLS[brush]);
  for (const cell of fresh.slice(0, Math.max(0, leftOf(cells, brush, budget)))) symbols[cell] = SYMBOLS[brush];
  return symbols.join("");
}

/** For a board to draw. @param {string} cells @returns {Command[]} */
export const asStrokes = (cells) => KINDS.map((brush) => ({ type: "paint", brush, cells: cellsOf(cells, brush) }));

/** As in a board file. @param {string} cells */
export const asText = (cells) => cells.replace(new RegExp(`.{${SIZE}}`, "g"), "$&\n");
