// The charts of every page, as SVG that redraws when its box changes size.

import { html, svg } from "./dom.js";
import { downloadPicture, imageOf } from "./picture.js";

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
 *
 * @typedef {object} Dot
 * @property {string} name
 * @property {number} value
 * @property {string} text
 * @property {number | null} low
 * @property {number | null} high
 * @property {string} [look]
 */

const LINE_HEIGHT = 13;
const DOT_ROW_HEIGHT = 38;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) painters.get(target)?.();
});

/** @typedef {(width: number, height: number) => Node[]} Shapes */

/** A chart is drawn at this size for a slide and then enlarged, which makes its words legible from the back. */
const SLIDE = { width: 680, height: 320 };

/** The picture's title is the box's `data-title`, or else the heading beside it. `data-key` names a key to its lines.
 * @param {HTMLElement} box @param {string} description @param {Shapes} shapes */
async function downloadChart(box, description, shapes) {
  const drawing = /** @type {SVGSVGElement} */ (svg("svg", SLIDE, ...shapes(SLIDE.width, SLIDE.height)));
  box.append(drawing); // Only here does the stylesheet reach it.
  const figure = imageOf(drawing);
  drawing.remove();
  painters.get(box)?.(); // Drawing may have set the box's height.
  const samples = [...(document.getElementById(box.dataset.key ?? "")?.querySelectorAll("svg") ?? [])];
  const key = samples.map(async (sample) => ({
    image: await imageOf(sample),
    label: sample.nextSibling?.textContent ?? "",
  }));
  const title = box.dataset.title ?? box.parentElement?.querySelector("h2, h3")?.textContent ?? "Chart";
  downloadPicture(title, description.split(/;|\. /)[0], [{ image: await figure }], await Promise.all(key));
}

/** The button outlives each drawing, so that it keeps the focus. @param {HTMLElement} box */
function pictureButtonOf(box) {
  const words = "Download this chart as a picture";
  const button = html("button", { type: "button", class: "take-picture", "aria-label": words, title: words });
  return box.querySelector("button") ?? box.appendChild(button);
}

/** @param {HTMLElement} box @param {string} description @param {Shapes} shapes */
export function draw(box, description, shapes) {
  const paint = () => {
    const { clientWidth: width, clientHeight: height } = box;
    if (!width) return;
    box.querySelector("svg")?.remove();
    box.prepend(svg("svg", { width, height, role: "img", "aria-label": description }, ...shapes(width, height)));
    pictureButtonOf(box).onclick = () => downloadChart(box, description, shapes);
  };
  if (!painters.has(box)) resizes.observe(box);
  painters.set(box, paint);
  paint();
}

/** At most about `count` round numbers between `low` and `high`.
 * @param {number} low @param {number} high @param {number} count */
export function ticks(low, high, count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** @param {number} x @param {number} y @param {string} words @param {string} anchor @param {string} [look] */
export const label = (x, y, words, anchor, look) =>
  svg("text", { x, y, dy: "0.35em", "text-anchor": anchor, class: look }, words);

/** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 @param {string} [look] */
export const rule = (x1, y1, x2, y2, look) => svg("line", { x1, y1, x2, y2, class: look });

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

/** A row for each dot, with its interval. The box's height follows the rows.
 * @param {HTMLElement} box @param {string} description @param {Dot[]} dots */
export function drawDots(box, description, dots) {
  const bottom = dots.length * DOT_ROW_HEIGHT;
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
        const y = row * DOT_ROW_HEIGHT + 26;
        return svg(
          "g",
          { class: `series ${dot.look ?? ""} interval` },
          label(0, y - 15, `${dot.name}: ${dot.text}`, "start", "name"),
          rule(toX(dot.low ?? dot.value), y, toX(dot.high ?? dot.value), y, "line"),
          svg("circle", { class: "dot", cx: toX(dot.value), cy: y, r: 4.5 }),
        );
      }),
    ];
  });
}
