// A chart of dots, each with its interval.

import { compact, draw, label, rule, ticks } from "./chart.js";
import { svg } from "./dom.js";

/**
 * @typedef {object} Dot
 * @property {string} name
 * @property {number} value
 * @property {string} text
 * @property {number | null} low
 * @property {number | null} high
 * @property {string} [look]
 */

const ROW_HEIGHT = 38;

/** @param {Dot} dot @param {(x: number) => number} toX @param {number} y @param {Node} words In the dot's colour. */
export const dotAt = ({ value, low, high, look = "" }, toX, y, words) =>
  svg(
    "g",
    { class: `series ${look} interval` },
    rule(toX(low ?? value), y, toX(high ?? value), y, "line"),
    svg("circle", { class: "dot", cx: toX(value), cy: y, r: 4.5 }),
    words,
  );

/** A row for each dot. The box's height follows the rows.
 * @param {HTMLElement} box @param {string} description @param {Dot[]} dots */
export function drawDots(box, description, dots) {
  const bottom = dots.length * ROW_HEIGHT;
  const lowest = Math.min(...dots.map((dot) => dot.low ?? dot.value));
  const highest = Math.max(...dots.map((dot) => dot.high ?? dot.value));
  const margin = (highest - lowest) * 0.08 || 0.5;
  const [low, high] = [Math.max(Math.min(0, lowest), lowest - margin), highest + margin];
  box.style.height = `${bottom + 20}px`;
  draw(box, description, (width) => {
    const toX = (/** @type {number} */ x) => 8 + ((x - low) / (high - low)) * (width - 20);
    return [
      ...ticks(low, high, width / 48).flatMap((x) => [
        rule(toX(x), 0, toX(x), bottom, "grid"),
        label(toX(x), bottom + 11, compact(x), "middle"),
      ]),
      ...dots.map((dot, row) => {
        const y = row * ROW_HEIGHT + 26;
        return dotAt(dot, toX, y, label(0, y - 15, `${dot.name}: ${dot.text}`, "start", "name"));
      }),
    ];
  });
}
