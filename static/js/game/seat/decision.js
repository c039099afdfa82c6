// Reading the decision in a frame.

import { fixed } from "../../common/format.js";
import { bytesOf } from "../net/protocol.js";

/** @import {Decision, Frame, Move} from "../net/protocol.js" */

/** The move that a frame shows, if any. @param {Frame | undefined} frame @param {Move[]} moves */
export const moveOf = (frame, moves) => (frame?.decision ? moves[frame.decision.action] : undefined);

/** Each term's feature value for one action. @param {Decision} decision @param {number} action */
export function featuresOf(decision, action) {
  const thousandths = new Int16Array(bytesOf(decision.features).buffer);
  return decision.weights.map((_, term) => thousandths[term * decision.values.length + action] / 1000);
}

/** Whether the gate banned an action, and its true value: null if it is illegal, or the agent gave none.
 * @param {Decision | null | undefined} decision @param {number} action */
export function appraise(decision, action) {
  const unbanned = decision?.banned[action];
  return { banned: unbanned !== undefined, value: unbanned ?? decision?.values[action] ?? null };
}

/** The server's stand-in for infinity. */
export const INFINITE = 1e300;

/** @param {number | null} value */
export function valueText(value) {
  if (value === null || Math.abs(value) < 1e6) return fixed(value);
  return (value < 0 ? "−" : "") + (Math.abs(value) < INFINITE ? Math.abs(value).toExponential(1) : "∞");
}
