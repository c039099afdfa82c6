// What every chart is made of: SVG that redraws when its box changes size, its axes and its key.

import { html, svg } from "./dom.js";
import { downloadPicture, imageOf } from "./picture.js";

/** The first few are the easiest to tell apart. */
const STYLES = [2, 0, 4, 3, 1, 5, 6, 7, 8, 9];

/** The look of one of several lines. @param {number} index */
export const lookAt = (index) => `style-${STYLES[index % STYLES.length]}`;

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;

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

/** An item of a `.chart-key`: a piece of a line or, given its path around the origin, a point's shape.
 * @param {string} name @param {string} look @param {{width?: number, shape?: string}} [sample] */
export function keyItem(name, look, { shape, width = shape ? 8 : 28 } = {}) {
  const path = svg("path", { class: shape ? "shape" : "line", d: shape ?? `M${-width / 2} 0h${width}` });
  const frame = { width, height: 8, viewBox: `${-width / 2} -4 ${width} 8`, "aria-hidden": "true" };
  return html("span", {}, svg("svg", frame, svg("g", { class: `series ${look}` }, path)), name);
}
