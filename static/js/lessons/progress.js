// What the browser remembers of the lessons: predictions and what is finished, and in each tab the runs under way.

import { keep, LESSON_RUNS, LESSONS, recall } from "../common/storage.js";
import { NEW_RUN } from "./course.js";

/** @import {Run} from "./course.js" */
/** @typedef {{guess?: string, done?: boolean}} Mark */

/** @param {import("../common/storage.js").Place} place */
function shelfAt(place) {
  /** @type {Record<string, any>} Stands in while storage is off. */
  let held = {};
  const everything = () => ({ ...held, ...recall(place) });
  /** @param {string} key @param {object} value */
  const set = (key, value) => {
    held = { ...everything(), [key]: value };
    keep(place, held);
  };
  return { get: (/** @type {string} */ key) => everything()[key], set };
}

const [marks, runs] = [LESSONS, LESSON_RUNS].map(shelfAt);

/** @param {string} id @returns {Mark} */
export const markOf = (id) => marks.get(id) ?? {};

/** @param {string} id @param {Mark} changes */
export const mark = (id, changes) => marks.set(id, { ...markOf(id), ...changes });

/** @param {string} id @param {string} seed @returns {Run} */
export function runOf(id, seed) {
  const run = runs.get(`${id} ${seed}`);
  return Number.isInteger(run?.step) && run.step >= 0 && run.facts ? run : NEW_RUN;
}

/** @param {string} id @param {string} seed @param {Run} run */
export const keepRun = (id, seed, run) => runs.set(`${id} ${seed}`, run);
