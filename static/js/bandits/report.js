// The comparison's answer: its verdict, charts and table, or why there is none.

import { byId, download, html, scrollingBox, setText, table } from "../common/dom.js";
import { counted, fixed, range } from "../common/format.js";
import { drawCharts, sweptText } from "./charts.js";
import { remember, settings } from "./settings.js";

/**
 * @typedef {import("./charts.js").Policy} Policy
 * @typedef {{done: boolean, progress: number, runs: number, policies: Policy[], verdict: string, csv: string}} Report
 */

const COLUMNS = [
  "Mean regret",
  "95% interval",
  "Mean reward",
  "Median run",
  "Middle 80% of runs",
  "Per pull, last 100",
];
const progress = byId("progress", HTMLProgressElement);
const band = byId("band", HTMLSelectElement);
const fillTable = scrollingBox("table", "table-hint");
/** @type {Report | null} */
let shown = null;

/** The band is the user's choice, or else the best strategy's. @param {Policy[]} policies */
function draw(policies) {
  const best = policies.reduce((a, b) => (b.regret < a.regret ? b : a));
  const { policy: banded } = policies.find(({ policy }) => policy === settings.get("band")) ?? best;
  band.replaceChildren(
    ...policies.map(({ policy, label }) => html("option", { value: policy, selected: policy === banded }, label)),
  );
  drawCharts(policies, banded);
}

/** @param {Policy[]} policies */
function showTable(policies) {
  const rows = policies.map((policy) => [
    policy.setting ? `${policy.unswept_label}, ${sweptText(policy)}` : policy.label,
    html("b", {}, fixed(policy.regret, 1)),
    range(policy.regret_low, policy.regret_high, 1),
    fixed(policy.mean_reward, 3),
    fixed(policy.regret_median, 1),
    range(policy.regret_p10, policy.regret_p90, 1),
    fixed(policy.last_100_regret, 3),
  ]);
  fillTable(table(["Strategy", ...COLUMNS], rows));
  const needed = Math.max(0, ...policies.map(({ regret_low, least_runs }) => (regret_low === null ? least_runs : 0)));
  const why = `A dash means too few runs for the interval to hold. With ${counted(needed, "run")}, every row has one.`;
  setText("few-runs", needed ? why : "");
}

/** @param {boolean} outdated */
function markOutdated(outdated) {
  for (const id of ["comparison", "comparison-answer"]) byId(id).classList.toggle("outdated", outdated);
  byId("csv", HTMLButtonElement).disabled = outdated;
}

export function awaitReport() {
  markOutdated(true);
  setText("strategies-problem", "");
}

/** @param {Report} report */
export function showReport(report) {
  setText("place", "");
  progress.hidden = report.done;
  progress.value = report.progress;
  if (!report.runs) return;
  shown = report;
  draw(report.policies);
  setText("verdict", report.done ? report.verdict : `A rough first look, from ${counted(report.runs, "run")}.`);
  if (!report.done) return;
  markOutdated(false);
  showTable(report.policies);
}

/** @param {string} message */
export function showProblem(message) {
  progress.hidden = true;
  for (const id of ["place", "verdict"]) setText(id, "");
  setText("strategies-problem", message);
}

export function mountReport() {
  byId("csv").addEventListener("click", () => download("bandits.csv", shown?.csv ?? ""));
  band.addEventListener("change", () => {
    remember({ band: band.value });
    if (shown) drawCharts(shown.policies, band.value);
  });
}
