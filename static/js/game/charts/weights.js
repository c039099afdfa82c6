// Each weight through the episodes.

import { lookAt } from "../../common/chart.js";
import { byId, table } from "../../common/dom.js";
import { decimalsOf, fixed } from "../../common/format.js";
import { drawLines } from "../../common/lines.js";

/** @import {Weights} from "../net/protocol.js" */

const MOST_NAMED = 5;
const LONGEST_NAME = 23;

/** @param {number} value @param {number} digits */
export const figure = (value, digits) =>
  Math.abs(value) < 1e4 ? fixed(value, digits) : value.toExponential(0).replace("+", "").replace("-", "−");

/** @param {number[]} weights */
const largestFirst = (weights) => [...weights.keys()].sort((a, b) => Math.abs(weights[b]) - Math.abs(weights[a]));

/** The largest are named, as many as there is room for, and the rest are grey.
 * @param {HTMLElement} box @param {string} description @param {string[]} names
 * @param {[number, number[]][]} rows @param {number} xMax */
function drawPaths(box, description, names, rows, xMax) {
  const [all, latest] = [rows.flatMap(([, weights]) => weights), rows.at(-1)?.[1] ?? []];
  const named = largestFirst(latest)
    .filter((at) => latest[at])
    .slice(0, Math.min(MOST_NAMED, (box.clientHeight - 16) / 13))
    .sort((a, b) => a - b);
  const series = names.map((name, at) => ({
    points: rows.map(([x, weights]) => [x, weights[at]]),
    name: named.includes(at) ? (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name) : "",
    look: named.includes(at) ? lookAt(named.indexOf(at)) : "faint minor",
  }));
  drawLines(box, {
    description,
    series: series.sort((a, b) => Number(Boolean(a.name)) - Number(Boolean(b.name))),
    xMax,
    yMin: Math.min(0, ...all) * 1.05,
    yMax: Math.max(0.1, ...all) * 1.05,
    yText: (y) => figure(y, decimalsOf(y)),
    nameRoom: 132,
    placeholder: all.some(Boolean) ? "" : "Every weight is still zero.",
  });
}

/** @param {Weights | undefined} weights @param {(name: string) => string} labelOf */
export function drawWeights(weights, labelOf) {
  const { names = [], rows = [] } = weights ?? {};
  const [episodes = 0, latest = []] = rows.at(-1) ?? [];
  const labels = names.map(labelOf);
  const description = "Each weight through the episodes; the table below has the latest.";
  drawPaths(byId("weight-paths"), description, labels, rows, Math.max(10, episodes));
  const listed = largestFirst(latest).map((at) => [labels[at], figure(latest[at], 3)]);
  byId("weight-list").replaceChildren(table(["What a move's value counts", "Weight now"], listed));
}
