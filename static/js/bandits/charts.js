// The comparison's charts: strategies over time, or at each value of a sweep.

import { keyItem, lookAt } from "../common/chart.js";
import { byId } from "../common/dom.js";
import { drawDots } from "../common/dots.js";
import { fixed, percent } from "../common/format.js";
import { drawLines } from "../common/lines.js";

/**
 * @typedef {{pulls: number[], regret: number[], regret_p10: number[], regret_p90: number[], reward: number[],
 *   optimal_share: number[]}} Curves
 * @typedef {{policy: string, label: string, unswept_label: string, least_runs: number, regret: number,
 *   regret_low: number | null, regret_high: number | null, regret_median: number, regret_p10: number,
 *   regret_p90: number, last_100_regret: number, mean_reward: number, setting: string | null,
 *   value: number | string | boolean | null, curves: Curves}} Policy A sweep's rows have no curves.
 */

const LONGEST_NAME = 9; // in letters: what fits at the end of a line

/** The solid line goes to the second strategy, since the first is usually greedy, the one to beat.
 * @param {number} index */
const lookOf = (index) => lookAt(index < 2 ? 1 - index : index);

/** @param {string[]} labels */
function drawLegend(labels) {
  byId("legend").hidden = !labels.length;
  byId("legend").replaceChildren(...labels.map((label, index) => keyItem(label, lookOf(index))));
}

/** An axis with a little room around `values`. @param {number[]} values */
function around(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = (high - low) * 0.05 || 0.5;
  return { yMin: low - room, yMax: high + room };
}

/** @param {Policy[]} policies @param {string} banded The policy whose runs are shown as a band. */
function drawOverTime(policies, banded) {
  const { pulls } = policies[0].curves;
  const axis = { xMax: pulls[pulls.length - 1], xName: "pulls" };
  const along = (/** @type {number[][]} */ ...curves) =>
    pulls.map((pull, stage) => [pull, ...curves.map((curve) => curve[stage])]);
  const brief = policies.every(({ label }) => label.length <= LONGEST_NAME);
  const named = policies.map(({ label }, index) => ({ name: brief ? label : "", look: lookOf(index) }));
  drawLegend(brief ? [] : policies.map(({ label }) => label));
  drawLines(byId("reward-chart"), {
    ...axis,
    description: "The mean reward of each strategy over time; the table below has the overall figures.",
    series: policies.map(({ curves }, index) => ({ ...named[index], points: along(curves.reward) })),
    ...around(policies.flatMap(({ curves }) => curves.reward)),
  });
  drawLines(byId("optimal-chart"), {
    ...axis,
    description: "The share of pulls on the best arm, over time.",
    series: policies.map(({ curves }, index) => ({ ...named[index], points: along(curves.optimal_share) })),
    yMax: 1,
    yText: percent,
  });
  drawLines(byId("regret-chart"), {
    ...axis,
    description: "Mean total regret of each strategy over time; the table below has the final figures.",
    series: policies.map(({ policy, curves }, index) => ({
      ...named[index],
      points: [[0, 0], ...along(curves.regret)],
      band: policy === banded ? [[0, 0, 0], ...along(curves.regret_p10, curves.regret_p90)] : [],
    })),
    yMax: 1.05 * Math.max(0.01, ...policies.flatMap((row) => [row.regret, row.policy === banded ? row.regret_p90 : 0])),
  });
  const late = policies.map(({ label, last_100_regret: value }, index) => ({
    name: label,
    look: lookOf(index),
    value,
    text: fixed(value, 3),
    low: 0,
    high: value,
  }));
  drawDots(byId("late-chart"), "Regret per pull over the last 100 pulls; the table below has the figures.", late);
}

/** @param {Policy} row */
export const sweptText = ({ setting, value }) =>
  `${setting} = ${typeof value === "boolean" ? (value ? "on" : "off") : value}`;

/** Lines over an axis that doubles; or, for values that have no place on one, a dot for each. @param {Policy[]} rows */
function drawSweep(rows) {
  const box = byId("study-chart");
  const description = "The mean reward at each value of the sweep; the table below has the figures.";
  const labelOf = (/** @type {Policy} */ row) => `${row.unswept_label}, by ${row.setting}`;
  const labels = [...new Set(rows.map(labelOf))];
  if (!rows.every(({ value }) => typeof value === "number" && value > 0)) {
    const dots = rows.map((row) => ({
      name: `${row.unswept_label}, ${sweptText(row)}`,
      look: lookOf(labels.indexOf(labelOf(row))),
      value: row.mean_reward,
      text: fixed(row.mean_reward, 3),
      low: null,
      high: null,
    }));
    drawLegend([]);
    return drawDots(box, description, dots);
  }
  const power = (/** @type {Policy} */ row) => Math.log2(Number(row.value));
  const first = Math.floor(Math.min(...rows.map(power)));
  const pointsOf = (/** @type {string} */ label) =>
    rows.filter((row) => labelOf(row) === label).map((row) => [power(row) - first, row.mean_reward]);
  box.style.height = "";
  drawLegend(labels);
  drawLines(box, {
    description,
    series: labels.map((label, index) => ({
      points: pointsOf(label).sort(([a], [b]) => a - b),
      look: lookOf(index),
      dots: true,
    })),
    xMax: Math.max(2, Math.ceil(Math.max(...rows.map(power))) - first),
    xText: (x) => (x + first < 0 ? `1/${2 ** -(x + first)}` : String(2 ** (x + first))),
    xName: [...new Set(rows.map(({ setting }) => setting))].join(", "),
    ...around(rows.map(({ mean_reward }) => mean_reward)),
  });
}

/** @param {Policy[]} policies @param {string} banded */
export function drawCharts(policies, banded) {
  const swept = policies[0].setting !== null;
  byId("study").hidden = !swept;
  byId("over-time").hidden = swept;
  if (swept) drawSweep(policies);
  else drawOverTime(policies, banded);
}
