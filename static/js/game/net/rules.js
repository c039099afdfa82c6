// The server's numbers, in the one place where the page reads them.

/** @import {Hello} from "./protocol.js" */
/** @typedef {typeof UNSTATED & Hello} Rules */

/** What `hello` does not state. A field of the same name in `hello` wins. */
const UNSTATED = {
  gold_reward: 1,
  stone_cost: 0.5,
  tick_cost: 0.05,
  labels_kept: 300,
  default_speed: 20,
  max_speed: 60,
  max_file_kib: 256,
};

/** @param {Hello} hello @returns {Rules} */
export const rulesOf = (hello) => ({ ...UNSTATED, ...hello });
