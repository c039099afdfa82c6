// The action bars: the value of every move at one decision.

import { html } from "../../common/dom.js";
import { moveName } from "../net/protocol.js";
import { appraise, INFINITE, valueText } from "./decision.js";
import { buildMoveGrid } from "./move-grid.js";

/** @import {Frame, Move} from "../net/protocol.js" */

/** @param {Frame | undefined} frame @param {Move[]} moves */
export function describeChoice(frame, moves) {
  if (frame?.outlook) return "How good each move looks from here.";
  if (!frame?.decision) return "Each bar will show how good a move looks.";
  const { action, first_pick, explored, values } = frame.decision;
  const chosen = `${explored ? "Random" : "Chose"} ${moveName(moves[action])}`;
  if (frame.decision.revalued) return `${chosen}; the bars follow the new settings`;
  if (values[action] === null) return `${chosen}. It gives no values.`;
  return action === first_pick
    ? `${chosen}, worth ${valueText(values[action])} (its Q)`
    : `${chosen}, as ${moveName(moves[first_pick])} is banned`;
}

export class Bars {
  /** @param {HTMLElement} box @param {Move[]} moves @param {import("./move-grid.js").Listeners} [listeners] */
  constructor(box, moves, listeners) {
    this.moves = moves;
    this.buttons = buildMoveGrid(box, moves, () => html("i"), listeners);
  }

  /** @param {Frame | undefined} frame @param {number | null} [marked] An action to outline. */
  show(frame, marked) {
    const { moves } = this;
    const decision = frame?.decision ?? frame?.outlook;
    const appraisals = moves.map((_, action) => appraise(decision, action));
    const values = appraisals.map(({ banned, value }) => (banned ? null : value));
    // Values share a large offset, so the bars span only their spread.
    const known = values.filter((value) => value !== null).filter((value) => Math.abs(value) < INFINITE);
    const [low, high] = [Math.min(...known), Math.max(...known)];
    this.buttons.forEach((button, action) => {
      const [value, { banned }] = [values[action], appraisals[action]];
      const illegal = decision?.landings[action] === -1;
      const revisit = decision && !illegal && !decision.allowed[action];
      const spread = high > low ? 10 + (80 * (Number(value) - low)) / (high - low) : 40;
      const height = value === null || value <= -INFINITE ? 0 : value >= INFINITE ? 100 : spread;
      /** @type {HTMLElement} */ (button.firstElementChild).style.height = `${height}%`;
      button.classList.toggle("illegal", illegal);
      button.classList.toggle("revisit", Boolean(revisit));
      button.classList.toggle("chosen", action === frame?.decision?.action);
      button.classList.toggle("aimed", action === marked);
      const remark = illegal ? "off the board" : banned ? "banned by the gate" : `Q ${valueText(value)}`;
      button.title =
        button.ariaLabel = `${moveName(moves[action])}: ${remark}${revisit ? ", landed there before" : ""}`;
    });
    for (const row of new Set(this.buttons.map((button) => button.parentElement))) {
      const isBanned = this.buttons.some((button, action) => button.parentElement === row && appraisals[action].banned);
      row?.classList.toggle("banned", isBanned);
    }
  }
}
