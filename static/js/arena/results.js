// The arena's results: one line, then the chart, a sentence for each player, the table and the command.

import { byId, html, scrollingBox, setText, svg, table } from "../common/dom.js";
import { fixed, percent, range, signed } from "../common/format.js";
import { drawDifferences } from "./differences.js";
import { knobLabel } from "./knobs.js";
import { axisFor, drawSweep } from "./sweep.js";

/**
 * @typedef {{player: string, world: string, regret: number | null, regret_low: number | null, regret_high: number | null,
 *   gold_share: number | null, ticks: number | null, seeds: number, sees_board: boolean, versus: string | null,
 *   difference: number | null, difference_low: number | null, difference_high: number | null,
 *   seeds_won: number | null, error: string | null}} Row
 * @typedef {{done: boolean, progress: number, rows: Row[], labels: Record<string, string>, headline: string,
 *   verdicts: string[], csv: string, command: string, painting: string | null, swept: string | null,
 *   values: string[]}} Report
 * @typedef {Row & {name: string, value: string}} Named
 */

/** The best come first, since a phone shows only those without scrolling.
 * @type {[heading: string, cell: (row: Named) => Node | string][]} */
const COLUMNS = [
  ["Player", (row) => row.name],
  ["Regret", (row) => (row.error ? html("span", { class: "problem" }, "failed") : html("b", {}, fixed(row.regret)))],
  ["Difference", (row) => signed(row.difference)],
  ["its 95% interval", (row) => range(row.difference_low, row.difference_high)],
  ["Seeds won", (row) => (row.seeds_won === null ? "–" : `${row.seeds_won} of ${row.seeds}`)],
  ["Regret's 95% interval", (row) => range(row.regret_low, row.regret_high)],
  ["Gold dug", (row) => percent(row.gold_share, 1)],
  ["Ticks", (row) => fixed(row.ticks, 1)],
];
const SQUARES = { G: "gold", S: "stone", "@": "start" };
const fillTable = scrollingBox("table", "more-columns");

/** @param {Named[]} rows @returns {[world: string, rows: Named[]][]} */
const byWorld = (rows) =>
  [...new Set(rows.map(({ world }) => world))].map((world) => [world, rows.filter((row) => row.world === world)]);

/** @param {Named} row */
function differenceDot({ name, difference, difference_low: low, difference_high: high }) {
  const look = (high ?? 0) < 0 ? "blue" : (low ?? 0) > 0 ? "style-0" : "faint hollow";
  return { name, value: difference ?? 0, text: signed(difference), low, high, look };
}

/** @param {Named} row */
const regretDot = ({ name, regret, regret_low: low, regret_high: high }) => ({
  name,
  value: regret ?? 0,
  text: fixed(regret),
  low,
  high,
  look: "",
});

/** A sweep, or a player who is alone, shows regret itself. @param {Named[]} rows @param {string | null} swept */
function showChart(rows, swept) {
  const compared = rows.filter(({ difference }) => difference !== null);
  const alone = Boolean(swept) || !compared.length;
  const title = alone ? `Regret${swept ? ` against ${swept}` : ""}` : `Difference in regret from ${rows[0].name}`;
  const axis = swept ? axisFor([...new Set(rows.map(({ value }) => value))]) : null;
  setText("chart-title", title);
  setText("intervals", axis ? "Bands" : "Lines");
  byId("pairing").hidden = alone;
  byId("differences").hidden = Boolean(axis);
  byId("sweep").hidden = !axis;
  if (swept && axis) return drawSweep(byWorld(rows), knobLabel(swept), axis);
  /** @param {Named} row */
  const dotOf = (row) => regretDot(swept ? { ...row, name: `${row.name}, ${row.value}` } : row);
  const groups = byWorld(alone ? rows : compared).map(([heading, own]) => ({
    heading,
    dots: own.map(alone ? dotOf : differenceDot),
  }));
  drawDifferences(byId("differences"), `${title}; the table below has the figures.`, groups, [
    alone ? "" : "← better",
    "worse →",
  ]);
}

/** @param {Named[]} rows @param {string | null} swept */
function showTable(rows, swept) {
  const columns = COLUMNS.filter(([, cell]) => rows.some((row) => cell(row) !== "–"));
  if (swept) columns.splice(1, 0, [swept, (row) => row.value]);
  const headings = columns.map(([heading]) => heading);
  const whole = table(headings, []);
  const bodies = byWorld(rows).map(([world, own]) => {
    const [body] = table(
      headings,
      own.map((row) => columns.map(([, cell]) => cell(row))),
    ).tBodies;
    body.prepend(
      html(
        "tr",
        { class: "world" },
        html("th", { class: "head", scope: "rowgroup", colspan: columns.length }, html("span", {}, world)),
      ),
    );
    return body;
  });
  whole.tBodies[0].replaceWith(...bodies);
  fillTable(whole);
}

/** @param {string} text A board file. */
function pictureOf(text) {
  const lines = text.trim().split("\n");
  const squares = lines.flatMap((line, y) =>
    Object.entries(SQUARES).flatMap(([symbol, look]) =>
      [...line].flatMap((cell, x) =>
        cell === symbol ? [svg("rect", { x, y, width: 1, height: 1, class: look })] : [],
      ),
    ),
  );
  const viewBox = `0 0 ${lines.length} ${lines.length}`;
  return svg("svg", { viewBox, role: "img", "aria-label": "The painting that was played" }, ...squares);
}

/** @param {Report} report @param {string | null} board Packed, as in a link. */
export function showResults({ rows, labels, headline, verdicts, command, painting, swept, values }, board) {
  byId("results").hidden = !rows.length;
  if (!rows.length) return;
  const named = rows.map((row, at) => ({
    ...row,
    value: values[at],
    name: labels[row.player] + (row.sees_board ? " (sees the board)" : ""),
  }));
  setText("headline", headline);
  byId("played-board").hidden = byId("board-file").hidden = !painting;
  byId("board-picture").replaceChildren(painting ? pictureOf(painting) : "");
  byId("board-link", HTMLAnchorElement).href = `./?board=${board}`;
  const played = named.filter(({ error }) => !error);
  byId("figure").hidden = !played.length;
  if (played.length) showChart(played, swept);
  byId("verdicts").replaceChildren(...verdicts.map((sentence) => html("p", {}, sentence)));
  showTable(named, swept);
  byId("command").replaceChildren(...command.split(/(?= --)/).map((flag) => html("span", {}, flag)));
}
