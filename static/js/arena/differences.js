// The chart of paired differences: every world on one scale, around a line at zero.

import { draw, label, rule, ticks } from "../common/chart.js";
import { dotAt } from "../common/dots.js";
import { decimalsOf, fixed } from "../common/format.js";

/** @typedef {{heading: string, dots: import("../common/dots.js").Dot[]}} Group */

const [TOP, HEADING_HEIGHT, AXIS_HEIGHT] = [18, 22, 20];
const [LETTER_WIDTH, FIGURE_WIDTH, NARROWEST_PLOT] = [7, 52, 260];

/**
 * Names stand to the left of their dots or, where that leaves too little room, above them.
 * @param {HTMLElement} box @param {string} description @param {Group[]} groups
 * @param {string[]} sides What lies to the left of zero, and to the right.
 */
export function drawDifferences(box, description, groups, [leftSide, rightSide]) {
  const dots = groups.flatMap((group) => group.dots);
  const ends = [0, ...dots.flatMap(({ value, low, high }) => [low ?? value, high ?? value])];
  const reach = Math.max(...ends) - Math.min(...ends) || 1;
  const low = Math.min(...ends, leftSide ? -0.25 * reach : 0) - 0.04 * reach;
  const high = Math.max(...ends, 0.25 * reach) + 0.04 * reach;
  const namesWidth = 12 + LETTER_WIDTH * Math.max(...dots.map(({ name }) => name.length));
  draw(box, description, (width) => {
    const beside = width - namesWidth - FIGURE_WIDTH >= NARROWEST_PLOT;
    const [left, right, rowHeight] = [beside ? namesWidth : 8, width - FIGURE_WIDTH, beside ? 22 : 34];
    const height = TOP + groups.length * HEADING_HEIGHT + dots.length * rowHeight + AXIS_HEIGHT;
    // Not at once: this may run in answer to a resize, which must not cause another.
    requestAnimationFrame(() => box.style.setProperty("height", `${height}px`));
    const toX = (/** @type {number} */ x) => left + ((x - low) / (high - low)) * (right - left);
    const rows = [];
    let bottom = TOP;
    for (const group of groups) {
      rows.push(rule(0, bottom, width, bottom, "grid"), label(0, bottom + 13, group.heading, "start", "world"));
      bottom += HEADING_HEIGHT;
      for (const dot of group.dots) {
        bottom += rowHeight;
        const y = bottom - 12;
        rows.push(
          label(0, beside ? y : y - 14, dot.name, "start", "player"),
          dotAt(dot, toX, y, label(width, y, dot.text, "end", "name")),
        );
      }
    }
    return [
      ...ticks(low, high, (right - left) / 48).flatMap((x) => [
        rule(toX(x), x ? TOP : 0, toX(x), bottom, x ? "grid" : "zero"),
        label(toX(x), bottom + 11, fixed(x, decimalsOf(x)), "middle"),
      ]),
      label(toX(0) - 6, 6, leftSide, "end"),
      label(toX(0) + 6, 6, rightSide, "start"),
      ...rows,
    ];
  });
}
