// The slot machines. The page holds the record of play; the server knows which rate is where.

import { all, byId, html, setText, table } from "../common/dom.js";
import { counted, fixed } from "../common/format.js";
import { ask, messageOf } from "../common/requests.js";
import { keep, recall, SLOTS } from "../common/storage.js";
import { axisEnd, drawPosterior, exactly } from "./posterior.js";
import { randomSeed, remember, settings } from "./settings.js";

/**
 * @typedef {import("./posterior.js").Posterior & {by_hand: number}} Machine
 * @typedef {{rates: number[], your_regret: number, thompson_regret: number, rival_regret: number}} Revealed
 * @typedef {{machines: Machine[], pulled: number | null, won: boolean | null, draws: number[] | null,
 *   draw_texts: string[], revealed: Revealed | null}} Report
 * @typedef {{rates: string, seed: number | string, machines: object[], reveal: boolean}} Row
 */

const EARLIER_ROWS = 5;
const ratesField = byId("rates", HTMLInputElement);
/** @type {Row} */
let row = { rates: ratesField.defaultValue, seed: randomSeed(), machines: [], reveal: false };
/** The rows that this tab has played, newest first: another address must not cost their pulls. @type {Row[]} */
let played = [];
/** Each request builds on the answer before it, so quick clicks wait their turn. */
let queue = Promise.resolve();

/** @type {Report | undefined} */
let shown;
let tellFollower = () => {};

/** Calls back with the machines on show, now and after every play. @param {(report: Report, seed: string) => void} onReport */
export function followSlots(onReport) {
  tellFollower = () => shown && onReport(shown, String(row.seed));
  tellFollower();
}

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index);

/** @param {Row} a @param {Row} b */
const isSameRow = (a, b) => a.rates.toLowerCase() === b.rates.toLowerCase() && String(a.seed) === String(b.seed);

/** The letters of the machines that share the highest value. @param {number[]} values */
const highest = (values) => values.flatMap((value, index) => (value === Math.max(...values) ? letter(index) : []));

/** @param {string[]} names */
const inWords = (names) => new Intl.ListFormat("en-GB").format(names);

/** At least `digits` decimals, and two digits of a small figure. @param {number | null} value @param {number} digits */
const figure = (value, digits) => fixed(value, value ? Math.max(digits, 1 - Math.floor(Math.log10(value))) : digits);

/** @param {number} index */
function machineCard(index) {
  const name = letter(index);
  const pull = html("button", { type: "button", class: "primary", title: `Play machine ${name} once` }, `Pull ${name}`);
  pull.addEventListener("click", () => play({ action: "pull", machine: index }));
  const heading = html(
    "div",
    { class: "row spread" },
    html("h2", { class: "head" }, `Machine ${name}`),
    html("b", { id: `pulls-${index}` }),
  );
  const lines = ["record", "interval"].map((part) => html("p", { class: "note", id: `${part}-${index}` }));
  return html(
    "div",
    { class: "card stack" },
    heading,
    html("div", { class: "chart", id: `chart-${index}` }),
    ...lines,
    pull,
  );
}

/** @param {Report} report */
function showMachines({ machines, pulled, draws, draw_texts, revealed }) {
  const box = byId("machines");
  if (box.children.length !== machines.length) box.replaceChildren(...machines.map((_, index) => machineCard(index)));
  const truths = revealed?.rates.map((rate) => 100 * rate) ?? [];
  const xMax = axisEnd([...machines.map(({ high }) => high), ...truths, ...(draws ?? [])]);
  machines.forEach((machine, index) => {
    const { wins, losses, texts } = machine;
    box.children[index].classList.toggle("pulled", index === pulled);
    setText(`pulls-${index}`, counted(wins + losses, "pull"));
    setText(`record-${index}`, `${counted(wins, "win")}, ${counted(losses, "loss", "losses")}`);
    setText(`interval-${index}`, `90% sure: ${texts.low}–${texts.high}%`);
    const marks = [];
    if (draws)
      marks.push({
        x: draws[index],
        name: `${index === pulled ? "top draw" : "drew"} ${draw_texts[index]}%`,
        look: "blue dashed",
      });
    if (revealed) marks.push({ x: truths[index], name: `true ${exactly(truths[index])}%`, look: "series" });
    drawPosterior(byId(`chart-${index}`), machine, xMax, marks);
  });
}

/** @param {Report} report */
function showRegrets({ machines, revealed }) {
  byId("revealed").hidden = !revealed;
  byId("reveal", HTMLButtonElement).disabled = Boolean(revealed);
  if (!revealed) return;
  const yours = machines.reduce((sum, { by_hand }) => sum + by_hand, 0);
  const thompsons = machines.reduce((sum, { wins, losses }) => sum + wins + losses, 0) - yours;
  /** @param {string} name @param {number} pulls @param {number} regret */
  const line = (name, pulls, regret) => [
    name,
    String(pulls),
    html("b", {}, figure(regret, 1)),
    figure(pulls ? regret / pulls : null, 3),
  ];
  const lines = [
    line("You", yours, revealed.your_regret),
    line("Thompson on its own, with as many pulls as you (on average)", yours, revealed.rival_regret),
    line("Thompson here, sharing what you found", thompsons, revealed.thompson_regret),
  ];
  byId("regrets").replaceChildren(table(["Player", "Pulls", "Regret", "Per pull"], lines));
}

/** @param {Report} report @param {string} action */
function tell({ machines, pulled, won, draws, draw_texts, revealed }, action) {
  const outcome = won ? "It paid!" : "It did not pay.";
  if (pulled !== null && draws)
    return `Thompson drew a rate from each curve. ${letter(pulled)}'s, ${draw_texts[pulled]}%, came top, so it pulled ${letter(pulled)}. ${outcome}`;
  if (pulled !== null) return `You pulled ${letter(pulled)}. ${outcome}`;
  if (action === "pull_each")
    return "Twenty pulls each: the curves are narrower, but a machine got its pulls however poor it looked.";
  const counts = machines.map(({ wins, losses }) => wins + losses);
  const busiest = highest(counts);
  if (action === "thompson_many")
    return `Thompson took 200 pulls. ${inWords(busiest)} ${busiest.length > 1 ? "have" : "has"} now had the most.`;
  if (revealed) {
    const best = highest(revealed.rates);
    if (best.length === machines.length) return "The machines are all equally good, so no pull was a mistake.";
    return best.length > 1 ? `${inWords(best)} are equally good, and beat the rest.` : `The best machine is ${best}.`;
  }
  const total = counts.reduce((sum, count) => sum + count);
  if (total) return `These machines have had ${counted(total, "pull")} so far.`;
  return "Every rate is as likely as any other, until you pull.";
}

/** @param {{action: string, machine?: number}} move @param {Partial<Row>} [changes] Kept only if they are accepted.
 * @param {string} [problem] An earlier one, to leave on show. */
function play(move, changes = {}, problem = "") {
  queue = queue.then(async () => {
    try {
      /** @type {Report} */
      const report = await ask("slots", { ...row, ...changes, ...move });
      row = {
        ...row,
        ...changes,
        machines: report.machines.map(({ wins, losses, by_hand }) => ({ wins, losses, by_hand })),
      };
      const earlier = played.filter((old) => old.machines.length && !isSameRow(old, row)).slice(0, EARLIER_ROWS);
      played = [row, ...earlier];
      keep(SLOTS, { ...row, earlier });
      remember({ rates: row.rates, shuffle: row.seed });
      setText("slots-problem", problem);
      setText("slots-story", tell(report, move.action));
      showMachines(report);
      showRegrets(report);
      shown = report;
      tellFollower();
    } catch (error) {
      setText("slots-problem", messageOf(error));
    }
  });
}

export function mountSlots() {
  for (const button of all("[data-action]"))
    button.addEventListener("click", () => play({ action: button.dataset.action ?? "" }));
  byId("reveal").addEventListener("click", () => {
    play({ action: "look" }, { reveal: true });
    queue.then(() => byId("revealed").scrollIntoView({ block: "nearest" }));
  });
  byId("new-machines").addEventListener("submit", (event) => {
    event.preventDefault();
    play({ action: "look" }, { rates: ratesField.value, seed: randomSeed(), machines: [], reveal: false });
  });
  restore();
}

/** The machines that the address asks for, with any pulls that this tab gave them; failing that, the tab's own. */
async function restore() {
  const { earlier, ...latest } = recall(SLOTS) ?? {};
  played = [latest, ...[earlier].flat()].filter((old) => typeof old?.rates === "string" && Array.isArray(old.machines));
  const own = played[0] ?? row;
  const asked = { ...row, rates: settings.get("rates") ?? own.rates, seed: settings.get("shuffle") ?? own.seed };
  ratesField.value = asked.rates;
  for (const candidate of [played.find((old) => isSameRow(old, asked)) ?? asked, own, row]) {
    play({ action: "look" }, candidate, byId("slots-problem").textContent ?? "");
    await queue;
    if (byId("machines").children.length) return;
  }
}
