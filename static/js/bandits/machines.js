// The slot machines on the page: a card for each, what the pulls cost, and a line on the latest play.

import { byId, html, setText, table } from "../common/dom.js";
import { counted, fixed } from "../common/format.js";
import { axisEnd, drawPosterior, exactly } from "./posterior.js";

/**
 * @typedef {import("./posterior.js").Posterior & {by_hand: number}} Machine
 * @typedef {{rates: number[], your_regret: number, thompson_regret: number, rival_regret: number}} Revealed
 * @typedef {{machines: Machine[], pulled: number | null, won: boolean | null, draws: number[] | null,
 *   draw_texts: string[], revealed: Revealed | null}} Report
 */

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index);

/** The letters of the machines that share the highest value. @param {number[]} values */
const highest = (values) => values.flatMap((value, index) => (value === Math.max(...values) ? letter(index) : []));

/** @param {string[]} names */
const inWords = (names) => new Intl.ListFormat("en-GB").format(names);

/** At least `digits` decimals, and two digits of a small figure. @param {number | null} value @param {number} digits */
const figure = (value, digits) => fixed(value, value ? Math.max(digits, 1 - Math.floor(Math.log10(value))) : digits);

/** @param {number} index @param {(machine: number) => void} onPull */
function machineCard(index, onPull) {
  const name = letter(index);
  const pull = html("button", { type: "button", class: "primary", title: `Play machine ${name} once` }, `Pull ${name}`);
  pull.addEventListener("click", () => onPull(index));
  const heading = html(
    "div",
    { class: "row spread" },
    html("h2", { class: "head" }, html("span", {}, "Machine "), name),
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

/** @param {Report} report @param {(machine: number) => void} onPull */
export function showMachines({ machines, pulled, draws, draw_texts, revealed }, onPull) {
  const box = byId("machines");
  if (box.children.length !== machines.length)
    box.replaceChildren(...machines.map((_, index) => machineCard(index, onPull)));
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
export function showRegrets({ machines, revealed }) {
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
export function tell({ machines, pulled, won, draws, draw_texts, revealed }, action) {
  const outcome = won ? "It paid!" : "It did not pay.";
  if (pulled !== null && draws)
    return `Thompson drew a rate from each curve. ${letter(pulled)}'s, ${draw_texts[pulled]}%, came top, so it pulled ${letter(pulled)}. ${outcome}`;
  if (pulled !== null) return `You pulled ${letter(pulled)}. ${outcome}`;
  if (action === "pull_each")
    return "The curves are narrower, but every machine got the same pulls, however poor it looked.";
  const counts = machines.map(({ wins, losses }) => wins + losses);
  const busiest = highest(counts);
  if (action === "thompson_many")
    return `Thompson has played. ${inWords(busiest)} ${busiest.length > 1 ? "have" : "has"} now had the most pulls.`;
  if (revealed) {
    const best = highest(revealed.rates);
    if (best.length === machines.length) return "The machines are all equally good, so no pull was a mistake.";
    return best.length > 1 ? `${inWords(best)} are equally good, and beat the rest.` : `The best machine is ${best}.`;
  }
  const total = counts.reduce((sum, count) => sum + count);
  if (total) return `These machines have had ${counted(total, "pull")} so far.`;
  return "Every rate is as likely as any other, until you pull.";
}
