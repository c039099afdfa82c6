// A chart of lines.

import { compact, draw, label, rule, ticks } from "./chart.js";
import { svg } from "./dom.js";

/**
 * @typedef {object} Series
 * @property {number[][]} points [x, y]
 * @property {number[][]} [band] [x, low, high]
 * @property {string} [name] Written at the line's end.
 * @property {string} [look] CSS classes.
 * @property {boolean} [dots]
 * @property {string} [shape] A path around the origin, drawn at each point in place of the line.
 *
 * @typedef {object} Lines
 * @property {string} description
 * @property {Series[]} series
 * @property {number} xMax
 * @property {number} yMax
 * @property {number} [yMin]
 * @property {(x: number) => string} [xText]
 * @property {((y: number) => string) | null} [yText] null for no y axis.
 * @property {string} [xName]
 * @property {number} [nameRoom] The width for the names at the lines' ends.
 * @property {number[]} [xTicks]
 * @property {{x: number, name: string, look: string}[]} [marks] Upright lines.
 * @property {string} [placeholder] Shown in the middle of an empty chart.
 */

const LINE_HEIGHT = 13;

/** Moves heights apart until names written at them would not overlap, staying above `floor` and in the box.
 * @param {number[]} heights Infinity for a line with no name. @param {number} floor */
function spreadOut(heights, floor) {
  const spread = [...heights];
  let limit = floor;
  const named = [...heights.keys()].filter((index) => Number.isFinite(heights[index]));
  named.sort((a, b) => heights[b] - heights[a]);
  for (const [rank, index] of named.entries()) {
    spread[index] = Math.max(Math.min(heights[index], limit), (named.length - rank - 0.5) * LINE_HEIGHT);
    limit = spread[index] - LINE_HEIGHT;
  }
  return spread;
}

/** The axes start at zero and `yMin`, and what passes `yMax` is cut off. @param {HTMLElement} box @param {Lines} chart */
export function drawLines(box, chart) {
  const { series, xMax, yMax, yMin = 0, xText = compact, yText = compact, marks = [] } = chart;
  draw(box, chart.description, (width, height) => {
    const left = yText ? 34 : 8;
    const right = width - (chart.nameRoom ?? (series.some(({ name }) => name) ? 66 : 12));
    const top = yText ? 6 : 4 + LINE_HEIGHT * Math.max(2, marks.length);
    const bottom = height - (chart.xName ? 32 : 18);
    const toX = (/** @type {number} */ x) => left + (x / xMax) * (right - left);
    const toY = (/** @type {number} */ y) => bottom - Math.min((y - yMin) / (yMax - yMin), 1) * (bottom - top);
    const outline = (/** @type {number[][]} */ points) =>
      points.map(([x, y]) => `${toX(x).toFixed(1)},${toY(y).toFixed(1)}`).join(" ");
    const nameHeights = spreadOut(
      series.map(({ points, name }) => (name ? toY(points.at(-1)?.[1] ?? 0) : Infinity)),
      bottom - 4,
    );
    return [
      ...(yText ? ticks(yMin, yMax, (bottom - top) / 22) : [0]).flatMap((y) => [
        rule(left, toY(y), right, toY(y), "grid"),
        label(left - 6, toY(y), yText?.(y) ?? "", "end"),
      ]),
      ...(chart.xTicks ?? ticks(0, xMax, Math.min(xMax, (right - left) / 48))).map((x) =>
        label(toX(x), bottom + 11, xText(x), "middle"),
      ),
      label((left + right) / 2, bottom + 26, chart.xName ?? "", "middle"),
      label((left + right) / 2, (top + bottom) / 2, chart.placeholder ?? "", "middle", "faint name"),
      ...series.map(({ points, band = [], name = "", look = "", dots, shape }, index) =>
        svg(
          "g",
          { class: `series ${look}` },
          svg("polygon", {
            class: "band",
            points: outline([...band, ...band.map(([x, , high]) => [x, high]).reverse()]),
          }),
          ...(shape
            ? points.map(([x, y]) =>
                svg("path", { class: "shape", d: shape, transform: `translate(${outline([[x, y]])})` }),
              )
            : [svg("polyline", { class: "line", points: outline(points) })]),
          ...(dots ? points : []).map(([x, y]) => svg("circle", { class: "dot", cx: toX(x), cy: toY(y), r: 2.5 })),
          name && label(right + 6, nameHeights[index], name, "start", "name"),
        ),
      ),
      ...marks.map(({ x, name, look }, index) => {
        const y = 6 + LINE_HEIGHT * index;
        const leftward = toX(x) > width * 0.55;
        const words = label(toX(x) + (leftward ? -4 : 4), y, name, leftward ? "end" : "start", "name");
        return svg(
          "g",
          { class: `mark ${look}` },
          rule(toX(x), y - 5, toX(x), y + 6),
          rule(toX(x), top, toX(x), bottom),
          words,
        );
      }),
    ];
  });
}
