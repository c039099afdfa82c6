// Reading the decision in a frame.

import { bytesOf } from "../net/protocol.js";

/** @import {Decision, Frame, Move} from "../net/protocol.js" */

/** The move that a frame shows, if any. @param {Frame | undefined} frame @param {Move[]} moves */
export const moveOf = (frame, moves) => (frame?.decision ? moves[frame.decision.action] : undefined);

/** Each term's feature value for one action. @param {Decision} decision @param {number} action */
export function featuresOf(decision, action) {
  const thousandths = new Int16Array(bytesOf(decision.features).buffer);
  return decision.weights.map((_, term) => thousandths[term * decision.values.length + action] / 1000);
}

/** Whether the gate banned an action, and its true value: null if it is illegal, or nothing is decided yet.
 * @param {Frame | undefined} frame @param {Move[]} moves @param {number} action */
export function appraise(frame, moves, action) {
  const banned = Boolean(frame?.gate.fired) && moves[action].kind === "8";
  const decision = frame?.decision;
  const value = decision?.values[action] ?? null;
  if (!banned || !decision || value === null) return { banned, value };
  // The frame reports a banned move's value as zero.
  const products = featuresOf(decision, action).map((feature, term) => feature * decision.weights[term]);
  return { banned, value: products.reduce((sum, product) => sum + product, 0) };
}
