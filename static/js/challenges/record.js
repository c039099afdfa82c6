// The diggers to be challenged, and how this browser has done against them.

import { html } from "../common/dom.js";
import { CHALLENGES, keep, recall } from "../common/storage.js";
import { BLANK } from "../game/board/grid.js";

/** @typedef {{regret: number, stars: number, cells: string}} Best */

/** From the easiest. @type {Record<string, {label: string, way: string}>} */
export const RIVALS = {
  random: { label: "Random", way: "leaps anywhere at all" },
  greedy: { label: "Greedy", way: "grabs the best gold that it senses, and never thinks ahead" },
  mob: { label: "Baseline", way: "has learned where to leap" },
  mob_knight: { label: "Knight", way: "has learned L-shaped moves too" },
  mob_scout: { label: "Scout", way: "has learned how gold lies, and plans ahead" },
};
export const LADDER = Object.keys(RIVALS);
export const STUMPABLE = LADDER.slice(2);
const MOST_STARS = 3;

/** @param {unknown} cells @returns {cells is string} */
export const isPainting = (cells) =>
  typeof cells === "string" && cells.length === BLANK.length && /^[.GS]+$/.test(cells);

/** Holds the record for as long as the page is open, where storage will not. @type {Record<string, any> | null} */
let unstored = null;

/** @param {string} name */
export const recorded = (name) => (unstored ?? recall(CHALLENGES))?.[name];

/** @param {string} name @param {unknown} value */
export function record(name, value) {
  const whole = { ...(unstored ?? recall(CHALLENGES)), [name]: value };
  unstored = keep(CHALLENGES, whole) ? null : whole;
}

/** @param {string} rival */
const isBeaten = (rival) => recorded(`beaten ${rival}`) === true;

export const nextRival = () => LADDER.find((rival) => !isBeaten(rival));

/** @param {string} rival @returns {Best | undefined} */
export function bestAgainst(rival) {
  const best = recorded(`best ${rival}`);
  return isPainting(best?.cells) && Number.isFinite(best.regret) ? best : undefined;
}

/** @param {number} count */
export function stars(count) {
  const row = Array.from({ length: MOST_STARS }, (_, star) => (star < count ? "★" : "☆")).join("");
  return html("span", { class: "stars", role: "img", "aria-label": `${count} of ${MOST_STARS} stars` }, row);
}

/** A link for each digger, with what has been won against it.
 * @param {"beat" | "stump"} page @param {string} [current] */
export function rungs(page, current) {
  /** @param {string} rival */
  function rung(rival) {
    const beaten = page === "beat" && isBeaten(rival);
    const won = page === "stump" ? stars(bestAgainst(rival)?.stars ?? 0) : beaten ? "✓ beaten" : "to beat";
    const attributes = { href: `${page}?rival=${rival}`, "aria-current": rival === current && "page" };
    const link = html("a", attributes, html("b", {}, RIVALS[rival].label), " ", html("span", {}, won));
    return html("li", { class: beaten && "beaten" }, link);
  }
  return (page === "beat" ? LADDER : STUMPABLE).map(rung);
}

/** Also when Back shows the page as it was left, or another tab wins something. @param {() => void} show */
export function whenRecordMayChange(show) {
  for (const event of ["pageshow", "storage"]) addEventListener(event, show);
  show();
}
