// Regret against a swept setting: a chart for each world, all on one scale.

import { keyItem, lookAt, ticks } from "../common/chart.js";
import { byId, html } from "../common/dom.js";
import { drawLines } from "../common/lines.js";

/** @import {Named} from "./results.js" */

const MOST_STEPS = 7;

/** Values that span powers of ten go in even steps. Null if they are words, or too many for that.
 * @param {string[]} values */
export function axisFor(values) {
  const numbers = values.map(Number).sort((a, b) => a - b);
  const [least, most] = [numbers[0], numbers[numbers.length - 1]];
  if (numbers.length < 2 || numbers.some(Number.isNaN)) return null;
  if (least === 0 || (least > 0 && most < 100 * least)) return { place: Number, xMax: most, xTicks: ticks(0, most, 5) };
  if (numbers.length > MOST_STEPS) return null;
  return {
    place: (/** @type {string} */ value) => numbers.indexOf(Number(value)),
    xMax: numbers.length - 1,
    xTicks: [...numbers.keys()],
    xText: (/** @type {number} */ step) => String(numbers[step]),
  };
}

/** @param {[world: string, rows: Named[]][]} worlds @param {string} xName
 * @param {NonNullable<ReturnType<typeof axisFor>>} axis */
export function drawSweep(worlds, xName, { place, ...axis }) {
  const rows = worlds.flatMap(([, own]) => own);
  const names = [...new Set(rows.map(({ name }) => name))];
  const lookOf = (/** @type {string} */ name) => lookAt(names.indexOf(name));
  const yMax = 1.15 * Math.max(1, ...rows.map(({ regret }) => regret ?? 0));
  const boxes = worlds.map(([world]) =>
    html("div", { class: "chart", "data-title": `Regret on ${world}`, "data-key": "sweep-key" }),
  );
  byId("sweep-key").replaceChildren(...names.map((name) => keyItem(name, lookOf(name))));
  byId("sweep-charts").replaceChildren(
    ...worlds.map(([world], at) => html("div", {}, html("h4", { class: "head" }, world), boxes[at])),
  );
  for (const [at, [world, own]] of worlds.entries()) {
    const series = names.map((name) => {
      const line = own.filter((row) => row.name === name).sort((a, b) => place(a.value) - place(b.value));
      return {
        points: line.map((row) => [place(row.value), row.regret ?? 0]),
        band: line.map((row) => [place(row.value), Math.max(row.regret_low ?? 0, 0), row.regret_high ?? 0]),
        look: lookOf(name),
        dots: true,
      };
    });
    const description = `Regret on ${world} against ${xName}; the table below has the figures.`;
    drawLines(boxes[at], { description, series, xName, yMax, ...axis });
  }
}
