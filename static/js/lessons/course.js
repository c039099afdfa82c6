// The lessons' rules: when a step is done, and how a run's numbers get into the words. Nothing here touches the page.

import { randomSeed } from "../common/address.js";
import { fixed } from "../common/format.js";

/**
 * The shapes of web/api/lessons.py.
 * @typedef {{left: string, test: keyof typeof TESTS, number: number, right: string | null}} Condition
 * @typedef {{say: string, press: string[], set: Record<string, number>, until: Condition[],
 *   keep: Record<string, string>, address: Record<string, string>}} Step
 * @typedef {{id: string, title: string, question: string, choices: string[], answer: string, setup: string,
 *   steps: Step[], happened: string, expect: Condition[], against: string, general: string, why: string,
 *   ask: string}} Lesson
 *
 * @typedef {Record<string, number>} Facts
 * @typedef {{seed: string, facts: Facts, address: Record<string, string>}} Sight What a page shows now.
 * @typedef {{step: number, facts: Facts}} Run The steps done, and the facts as they stood after the last of them.
 */

/** @type {Run} */
export const NEW_RUN = { step: 0, facts: {} };

/** @satisfies {Record<string, (a: number, b: number) => boolean>} */
const TESTS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "==": (a, b) => a === b,
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
};

/** @param {Condition[]} conditions @param {Facts} facts */
export const holds = (conditions, facts) =>
  conditions.every(({ left, test, number, right }) => TESTS[test](facts[left], number * (right ? facts[right] : 1)));

/** The facts now, how much each has grown during this step, and those that earlier steps kept.
 * @param {Lesson} lesson @param {Run} run @param {Facts} now @returns {Facts} */
export function factsOf(lesson, run, now) {
  const kept = lesson.steps.flatMap((step) => Object.keys(step.keep)).map((name) => [name, run.facts[name]]);
  const grown = Object.entries(now).map(([name, value]) => [`new_${name}`, value - (run.facts[name] ?? 0)]);
  return { ...now, ...Object.fromEntries([...kept, ...grown]) };
}

/** @param {Step} step @param {Sight} sight */
function differences(step, sight) {
  // An address names the gate once it has been switched, even back on.
  const [wanted, found] = [step, sight].map(
    ({ address }) => /** @type {Sight["address"]} */ ({ gate: "on", ...address }),
  );
  return Object.keys({ ...wanted, ...found }).filter((name) => wanted[name] !== found[name]);
}

/** Whether the game has settings of which the lesson's words would be untrue. @param {Step} step @param {Sight} sight */
export const hasStrayed = (step, sight) => differences(step, sight).some((name) => !(name in step.set));

/** @param {Lesson} lesson @param {Run} run @param {Sight} sight @returns {Run} */
export function advanced(lesson, run, sight) {
  const step = lesson.steps[run.step];
  if (!step || differences(step, sight).length) return run;
  const facts = factsOf(lesson, run, sight.facts);
  // After Reset, this step counts from where the game now stands.
  if (facts.new_episodes < 0) return advanced(lesson, { ...run, facts }, sight);
  if (!holds(step.until, facts)) return run;
  for (const [name, fact] of Object.entries(step.keep)) facts[name] = facts[fact];
  return advanced(lesson, { step: run.step + 1, facts }, sight);
}

/** @param {number | undefined} value */
function figure(value) {
  if (typeof value !== "number") return "–";
  if (Math.abs(value) >= 1e6) return `a number with ${Math.floor(Math.log10(Math.abs(value))) + 1} digits`;
  return Number.isInteger(value) ? value.toLocaleString("en") : fixed(value, 1);
}

/** @param {string} text @param {Facts} facts */
export const filled = (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => figure(facts[name]));

/** The address that sets a lesson up, on boards or machines of its own unless it names them. @param {Lesson} lesson */
export function startOf({ id, setup }) {
  const [page, query] = setup.split(/\?(.*)/);
  const parameters = new URLSearchParams(query);
  const seed = page === "bandits" ? "shuffle" : "seed";
  if (!parameters.has(seed)) parameters.set(seed, String(randomSeed()));
  parameters.set("lesson", id);
  return `${page}?${parameters}`;
}
