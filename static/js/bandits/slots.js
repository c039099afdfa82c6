// Playing the slot machines. The page holds the record of play; the server knows which rate is where.

import { randomSeed } from "../common/address.js";
import { all, byId, setText } from "../common/dom.js";
import { ask, messageOf } from "../common/requests.js";
import { keep, recall, SLOTS } from "../common/storage.js";
import { showMachines, showRegrets, tell } from "./machines.js";
import { remember, settings } from "./settings.js";

/** @import {Report} from "./machines.js" */
/** @typedef {{rates: string, seed: number | string, machines: object[], reveal: boolean}} Row */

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

/** @param {Row} a @param {Row} b */
const isSameRow = (a, b) => a.rates.toLowerCase() === b.rates.toLowerCase() && String(a.seed) === String(b.seed);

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
      showMachines(report, (machine) => play({ action: "pull", machine }));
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
