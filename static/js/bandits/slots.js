// The slot machines. The page holds the record of play; the server knows which rate is where.

import { all, byId, html, setText, table } from "../common/dom.js";
import { counted, fixed, percent } from "../common/format.js";
import { ask, messageOf } from "../common/requests.js";
import { keep, recall, SLOTS } from "../common/storage.js";
import { drawPosterior } from "./posterior.js";
import { randomSeed, remember, settings } from "./settings.js";

/**
 * @typedef {import("./posterior.js").Posterior & {by_hand: number}} Machine
 * @typedef {{rates: number[], your_regret: number, thompson_regret: number, rival_regret: number}} Revealed
 * @typedef {{machines: Machine[], pulled: number | null, won: boolean | null, draws: number[] | null,
 *   revealed: Revealed | null}} Report
 * @typedef {{rates: string, seed: number | string, machines: object[], reveal: boolean}} Row
 */

const ratesField = byId("rates", HTMLInputElement);
/** @type {Row} */
let row = { rates: ratesField.value, seed: randomSeed(), machines: [], reveal: false };
/** Each request builds on the answer before it, so quick clicks wait their turn. */
let queue = Promise.resolve();

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index);

/** @param {number} index */
function machineCard(index) {
  const name = letter(index);
  const pull = html("button", { type: "button", title: `Play machine ${name} once` }, `Pull ${name}`);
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
function showMachines({ machines, pulled, draws, revealed }) {
  const box = byId("machines");
  if (box.children.length !== machines.length) box.replaceChildren(...machines.map((_, index) => machineCard(index)));
  machines.forEach((machine, index) => {
    const { wins, losses, low, high } = machine;
    box.children[index].classList.toggle("pulled", index === pulled);
    setText(`pulls-${index}`, counted(wins + losses, "pull"));
    setText(`record-${index}`, `${counted(wins, "win")}, ${counted(losses, "loss", "losses")}`);
    setText(`interval-${index}`, `90% sure: ${low}–${high}%`);
    const marks = [];
    if (draws)
      marks.push({
        x: draws[index],
        name: `${index === pulled ? "top draw" : "drew"} ${draws[index]}%`,
        look: "blue dashed",
      });
    if (revealed)
      marks.push({ x: revealed.rates[index] * 100, name: `true ${percent(revealed.rates[index])}`, look: "series" });
    drawPosterior(byId(`chart-${index}`), machine, marks);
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
    html("b", {}, fixed(regret, 1)),
    fixed(pulls ? regret / pulls : null, 3),
  ];
  const lines = [
    line("You", yours, revealed.your_regret),
    line("Thompson on its own, with as many pulls as you (on average)", yours, revealed.rival_regret),
    line("Thompson here, sharing what you found", thompsons, revealed.thompson_regret),
  ];
  byId("regrets").replaceChildren(table(["Player", "Pulls", "Regret", "Per pull"], lines));
}

/** @param {Report} report @param {string} action */
function tell({ machines, pulled, won, draws, revealed }, action) {
  const outcome = won ? "It paid!" : "It did not pay.";
  if (pulled !== null && draws)
    return `Thompson drew a rate from each curve. ${letter(pulled)}'s, ${draws[pulled]}%, came top, so it pulled ${letter(pulled)}. ${outcome}`;
  if (pulled !== null) return `You pulled ${letter(pulled)}. ${outcome}`;
  if (action === "pull_each")
    return "Twenty pulls each: the curves are narrower, but the poor machines got as many pulls as the good.";
  const counts = machines.map(({ wins, losses }) => wins + losses);
  if (action === "thompson_many")
    return `Thompson took 200 pulls. ${letter(counts.indexOf(Math.max(...counts)))} has now had the most.`;
  if (revealed) return `The best machine is ${letter(revealed.rates.indexOf(Math.max(...revealed.rates)))}.`;
  return "Every rate is as likely as any other, until you pull.";
}

/** @param {{action: string, machine?: number}} move @param {Partial<Row>} [changes] Kept only if they are accepted. */
function play(move, changes = {}) {
  queue = queue.then(async () => {
    try {
      /** @type {Report} */
      const report = await ask("slots", { ...row, ...changes, ...move });
      row = {
        ...row,
        ...changes,
        machines: report.machines.map(({ wins, losses, by_hand }) => ({ wins, losses, by_hand })),
      };
      keep(SLOTS, row);
      if (changes.rates) remember({ rates: row.rates, shuffle: row.seed });
      if (changes.rates || move.action !== "look") setText("slots-problem", "");
      setText("slots-story", tell(report, move.action));
      showMachines(report);
      showRegrets(report);
    } catch (error) {
      setText("slots-problem", messageOf(error));
    }
  });
}

export function mountSlots() {
  for (const button of all("[data-action]"))
    button.addEventListener("click", () => play({ action: button.dataset.action ?? "" }));
  byId("reveal").addEventListener("click", () => play({ action: "look" }, { reveal: true }));
  byId("new-machines").addEventListener("submit", (event) => {
    event.preventDefault();
    play({ action: "look" }, { rates: ratesField.value, seed: randomSeed(), machines: [], reveal: false });
  });
  // This tab's own machines, unless the address asks for others; and the usual ones if those are refused.
  const own = recall(SLOTS) ?? row;
  const [rates, seed] = [settings.get("rates") ?? own.rates, settings.get("shuffle") ?? own.seed];
  ratesField.value = rates;
  play({ action: "look" }, rates === own.rates && String(seed) === String(own.seed) ? own : { rates, seed });
  queue.then(() => byId("machines").children.length || play({ action: "look" }));
}
