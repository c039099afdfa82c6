// Lessons in the bandit lab: the facts that the slot machines give them.

import { followSlots } from "../bandits/slots.js";
import { byId } from "../common/dom.js";
import { mountStrip } from "./strip.js";

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {import("../bandits/machines.js").Report} report @returns {import("./course.js").Facts} */
function factsOf({ machines, revealed }) {
  const thompsons = machines.map(({ wins, losses, by_hand }) => wins + losses - by_hand);
  const counts = { your_pulls: sum(machines.map(({ by_hand }) => by_hand)), thompson_pulls: sum(thompsons) };
  if (!revealed) return { ...counts, revealed: 0 };
  const { rates, your_regret, thompson_regret } = revealed;
  const best = Math.max(...rates);
  const inHundred = (/** @type {number} */ part, /** @type {number} */ pulls) => Math.round((100 * part) / pulls);
  return {
    ...counts,
    revealed: 1,
    your_loss: inHundred(your_regret, counts.your_pulls),
    thompson_loss: inHundred(thompson_regret, counts.thompson_pulls),
    even_loss: inHundred(sum(rates.map((rate) => best - rate)), rates.length),
    thompson_on_best: inHundred(sum(thompsons.filter((_, at) => rates[at] === best)), counts.thompson_pulls),
  };
}

export const mountLesson = () =>
  mountStrip({
    page: "bandits",
    showEffectOf: () => byId("machines").scrollIntoView({ block: "nearest" }),
    follow: (onSight) => followSlots((report, seed) => onSight({ seed, address: {}, facts: factsOf(report) })),
  });
