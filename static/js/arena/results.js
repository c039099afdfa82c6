// The arena's results: sentences, a chart for each world, and the table.

import { drawDots } from "../common/chart.js";
import { byId, html, table } from "../common/dom.js";
import { fixed, percent, range, signed } from "../common/format.js";

/**
 * @typedef {{player: string, world: string, regret: number, regret_low: number | null, regret_high: number | null,
 *   gold_share: number | null, ticks: number, seeds: number, sees_board: boolean, difference: number | null,
 *   difference_low: number | null, difference_high: number | null, seeds_won: number | null}} Row
 * @typedef {{done: boolean, progress: number, rows: Row[], verdicts: string[], csv: string, command: string,
 *   painting: string | null}} Report
 */

const COLUMNS = [
  "World and player",
  "Regret",
  "95% interval",
  "Gold dug",
  "Ticks",
  "Difference",
  "its 95% interval",
  "Seeds won",
];

/** @type {Map<string, HTMLElement>} */
const chartBoxes = new Map();

/** @param {string} world */
function chartBox(world) {
  const box = chartBoxes.get(world) ?? html("div", { class: "chart" });
  chartBoxes.set(world, box);
  return box;
}

/** @param {Report} report @param {Map<string, string>} labels By player name. */
export function showResults({ rows, verdicts, command, painting }, labels) {
  byId("results").hidden = !rows.length;
  const nameOf = (/** @type {Row} */ row) => `${labels.get(row.player)}${row.sees_board ? " (sees the board)" : ""}`;
  byId("verdicts").replaceChildren(...verdicts.map((sentence) => html("p", {}, sentence)));

  const worlds = [...new Set(rows.map(({ world }) => world))];
  const panels = worlds.map((world) =>
    html("div", { class: "stack" }, html("h3", { class: "head" }, world), chartBox(world)),
  );
  byId("charts").replaceChildren(...panels);
  for (const world of worlds) {
    const dots = rows
      .filter((row) => row.world === world)
      .map((row, index) => ({
        name: nameOf(row),
        value: row.regret,
        text: fixed(row.regret),
        low: row.regret_low,
        high: row.regret_high,
        look: row.sees_board ? "faint hollow" : index ? "blue" : "",
      }));
    drawDots(chartBox(world), `Regret on ${world}; the table below has the figures.`, dots);
  }

  const lines = rows.map((row) => [
    [html("span", { class: "muted" }, `${row.world} · `), nameOf(row)],
    html("b", {}, fixed(row.regret)),
    range(row.regret_low, row.regret_high),
    percent(row.gold_share, 1),
    fixed(row.ticks, 1),
    signed(row.difference),
    range(row.difference_low, row.difference_high),
    row.seeds_won === null ? "–" : `${row.seeds_won} of ${row.seeds}`,
  ]);
  byId("table").replaceChildren(table(COLUMNS, lines));
  byId("command").replaceChildren(...command.split(/(?= --)/).map((flag) => html("span", {}, flag)));
  byId("board-file").hidden = !painting;
}
