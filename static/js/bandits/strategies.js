// The strategy comparison: results follow the sliders.

import { drawDots, drawLines } from "../common/chart.js";
import { byId, download, html, setText, table } from "../common/dom.js";
import { counted, fixed, percent, range } from "../common/format.js";
import { Latest } from "../common/requests.js";
import { followForm, randomSeed } from "./settings.js";

/**
 * @typedef {{regret: number[], regret_p10: number[], regret_p90: number[], optimal_share: number[]}} Curves
 * @typedef {{label: string, regret: number, regret_low: number | null, regret_high: number | null,
 *   regret_median: number, regret_p10: number, regret_p90: number, last_100_regret: number, curves: Curves}} Policy
 * @typedef {{done: boolean, progress: number, runs: number, pulls: number[], policies: Policy[], verdict: string,
 *   csv: string}} Report
 */

const COLUMNS = ["Strategy", "Mean regret", "95% interval", "Median run", "Middle 80% of runs", "Per pull, last 100"];
const progress = byId("progress", HTMLProgressElement);
const spread = byId("spread", HTMLSelectElement);
/** @type {Report | null} */
let shown = null;

/** @param {Report} report */
function drawCharts({ pulls, policies }) {
  const axis = { xMax: pulls[pulls.length - 1], xName: "pulls" };
  const along = (/** @type {number[][]} */ ...curves) =>
    pulls.map((pull, stage) => [pull, ...curves.map((curve) => curve[stage])]);
  const named = policies.map(({ label }, index) => ({ name: label, look: `style-${index}` }));
  drawLines(byId("regret-chart"), {
    ...axis,
    description: "Mean total regret of each strategy over time; the table below has the final figures.",
    series: policies.map(({ curves }, index) => ({
      ...named[index],
      points: [[0, 0], ...along(curves.regret)],
      band: index === spread.selectedIndex ? [[0, 0, 0], ...along(curves.regret_p10, curves.regret_p90)] : [],
    })),
    // Greedy's worst runs would squash every line to the floor.
    yMax: 1.4 * Math.max(0.01, ...policies.map(({ regret }) => regret)),
  });
  drawLines(byId("optimal-chart"), {
    ...axis,
    description: "The share of pulls on the best arm, over time.",
    series: policies.map(({ curves }, index) => ({ ...named[index], points: along(curves.optimal_share) })),
    yMax: 1,
    yText: percent,
  });
  const late = policies.map(({ last_100_regret: value }, index) => ({
    ...named[index],
    value,
    text: fixed(value, 3),
    low: 0,
    high: value,
  }));
  drawDots(byId("late-chart"), "Regret per pull over the last 100 pulls; the table below has the figures.", late);
}

/** @param {Report} report */
function show(report) {
  setText("place", "");
  progress.hidden = report.done;
  progress.value = report.progress;
  if (report.runs && !report.done) {
    drawCharts(report);
    setText("verdict", `A rough first look, from ${counted(report.runs, "run")}.`);
  }
  if (!report.done) return;
  shown = report;
  spread.replaceChildren(
    ...report.policies.map(({ label }) => html("option", { selected: label === spread.value }, label)),
  );
  byId("csv", HTMLButtonElement).disabled = false;
  byId("comparison").classList.remove("outdated");
  setText("verdict", report.verdict);
  drawCharts(report);
  const rows = report.policies.map((policy) => [
    policy.label,
    html("b", {}, fixed(policy.regret, 1)),
    range(policy.regret_low, policy.regret_high, 1),
    fixed(policy.regret_median, 1),
    range(policy.regret_p10, policy.regret_p90, 1),
    fixed(policy.last_100_regret, 3),
  ]);
  byId("table").replaceChildren(table(COLUMNS, rows));
}

/** @param {string} message */
function showProblem(message) {
  setText("place", "");
  progress.hidden = true;
  setText("strategies-problem", message);
}

export function mountStrategies() {
  const [form, job] = [byId("strategies", HTMLFormElement), new Latest()];
  followForm(form, (values) => {
    byId("comparison").classList.add("outdated");
    byId("csv", HTMLButtonElement).disabled = true;
    setText("strategies-problem", "");
    job.start("bandits", values, show, showProblem, (words) => setText("place", words));
  });
  byId("new-seed").addEventListener("click", () => {
    byId("seed", HTMLInputElement).value = String(randomSeed());
    form.dispatchEvent(new Event("input"));
  });
  byId("csv").addEventListener("click", () => download("bandits.csv", shown?.csv ?? ""));
  spread.addEventListener("change", () => shown && drawCharts(shown));
}
