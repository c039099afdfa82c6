// The action bars: the value of every move at the latest decision.

import { byId, html, setText } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { buildMoveGrid } from "./move-grid.js";
import { isLongLeap, moveName } from "./protocol.js";
import { shownFrame, shownModel, state, update, watch } from "./store.js";

/** @type {HTMLElement[]} */
let buttons = [];

/** @param {import("./protocol.js").Frame | undefined} frame @param {import("./protocol.js").Move[]} moves */
function describeChoice(frame, moves) {
  if (!frame?.decision) return "Each bar will show how good a move looks.";
  const { action, first_pick, explored, values } = frame.decision;
  const chosen = `${explored ? "Exploring: a random" : "Chose"} ${moveName(moves[action])}`;
  return action === first_pick
    ? `${chosen}, Q ${fixed(values[action])}`
    : `${chosen}, as ${moveName(moves[first_pick])} is banned`;
}

function drawBars() {
  const [frame, moves] = [shownFrame(), shownModel()?.moves ?? []];
  const decision = frame?.decision;
  const banned = moves.map((move) => Boolean(frame?.gate.fired) && isLongLeap(move));
  const values = moves.map((_, action) => (banned[action] ? null : (decision?.values[action] ?? null)));
  // Values share a large offset, so the bars span only their spread.
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  buttons.forEach((button, action) => {
    const value = values[action];
    const illegal = decision?.values[action] === null;
    const revisit = decision && !illegal && !decision.allowed[action];
    const height = value === null ? 0 : high > low ? 10 + (80 * (value - low)) / (high - low) : 40;
    /** @type {HTMLElement} */ (button.firstElementChild).style.height = `${height}%`;
    button.classList.toggle("illegal", illegal);
    button.classList.toggle("revisit", Boolean(revisit));
    button.classList.toggle("chosen", action === decision?.action);
    button.classList.toggle("aimed", state.askingWhy && action === state.compared);
    const remark = illegal ? "off the board" : banned[action] ? "banned by the gate" : `Q ${fixed(value)}`;
    button.title = button.ariaLabel = `${moveName(moves[action])}: ${remark}${revisit ? ", landed there before" : ""}`;
    button.parentElement?.classList.toggle("banned", banned[action]);
  });
  setText("choice", describeChoice(frame, moves));
}

function buildBars() {
  const compare = (/** @type {number} */ action) => update({ askingWhy: true, compared: action });
  buttons = buildMoveGrid(byId("bars"), shownModel()?.moves ?? [], () => html("i"), compare);
  byId("plan-key").hidden = !shownModel()?.plans;
  update({ aimed: null, compared: null });
}

export function mountBars() {
  watch(() => [shownModel()], buildBars);
  watch(() => [shownModel(), shownFrame(), state.compared, state.askingWhy], drawBars);
}
