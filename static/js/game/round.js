// Play it yourself: choosing moves, and the result.

import { all, byId, html, onRadio, setText, table } from "../common/dom.js";
import { counted, fixed } from "../common/format.js";
import { centreOf, pointOf } from "./board/grid.js";
import { send } from "./connection.js";
import { buildMoveGrid } from "./move-grid.js";
import { shownModel, state, update, watch } from "./store.js";

/** @import {Move, Outcome, Round} from "./protocol.js" */

const board = byId("board");
/** @type {HTMLElement[]} */
let pad = [];
/** A finger cannot hover, so its first tap previews a move and its second makes it. @type {number | null} */
let tapped = null;

const isChoosing = () => Boolean(state.round && !state.round.outcome);

/** @param {number} action */
function makeMove(action) {
  if (state.round && state.round.landings[action] >= 0) send({ type: "round_move", action });
  tapped = null;
}

/** The legal move that lands nearest the pointer. Where two share a landing, the leap: it digs more.
 * @param {PointerEvent} event */
function nearestAction(event) {
  const [x, y] = pointOf(event, board);
  const distances = (state.round?.landings ?? []).map((landing) => {
    const [column, row] = centreOf(landing);
    return landing < 0 ? Infinity : Math.hypot(column - x, row - y);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {PointerEvent} event */
function pickOnBoard(event) {
  if (!isChoosing() || event.button !== 0) return;
  const action = nearestAction(event);
  if (event.pointerType === "touch" && tapped !== action) {
    tapped = action;
    update({ aimed: action });
    setText("story", "Tap the same dot again to dig there.");
  } else {
    makeMove(action);
    update({ aimed: null });
  }
}

/** @param {Move} move @param {number} action */
function arrowFor(move, action) {
  const arrow = html("span", { "aria-hidden": "true" }, "↑");
  arrow.style.rotate = `${(action % 8) * 45 + (move.kind === "knight" ? 22.5 : 0)}deg`;
  return arrow;
}

/** @param {Round} round @param {Outcome} outcome */
function showResult(round, outcome) {
  const lead = round.score - outcome.agent_score;
  const winner = lead > 0 ? "You win" : "The agent wins";
  setText(
    "round-verdict",
    Math.abs(lead) < 0.001 ? "A dead heat!" : `${winner} by ${fixed(Math.abs(lead))}${lead > 0 ? "!" : "."}`,
  );
  /** @param {string} name @param {string} look @param {number} score @param {number[]} counts */
  const row = (name, look, score, [gold, stones, ticks]) => [
    [html("i", { class: look }), name],
    html("b", {}, fixed(score)),
    ...[`${gold}/${round.gold_total}`, String(stones), String(ticks)],
  ];
  const agentCounts = [outcome.agent_gold, outcome.agent_stones, outcome.agent_route.length - 1];
  const rows = [
    row("You", "swatch", round.score, [round.gold_dug, round.stones, round.tick]),
    row(shownModel()?.label ?? "", "swatch agent", outcome.agent_score, agentCounts),
  ];
  byId("round-scores").replaceChildren(table(["Player", "Score", "Gold", "Stones", "Ticks"], rows));
  const training = counted(outcome.agent_episodes, "episode");
  setText(
    "round-note",
    `The agent had the same start and sensor, and ${training} of training. Your moves taught it nothing.`,
  );
}

const phase = () => (state.round ? (state.round.outcome ? "result" : "choosing") : "none");
let shownPhase = phase();

function showPhase() {
  const { round } = state;
  byId("game").classList.toggle("playing", Boolean(round));
  for (const button of all("#share, #save, #open")) button.toggleAttribute("disabled", Boolean(round));
  byId("round-moves").hidden = !isChoosing();
  byId("round-result").hidden = !round?.outcome;
  if (round?.outcome) {
    showResult(round, round.outcome);
    byId("round-verdict").focus({ preventScroll: true });
  } else if (round) {
    pad = buildMoveGrid(byId("pad"), shownModel()?.moves ?? [], arrowFor, makeMove);
    pad[0].focus({ preventScroll: true });
    scrollTo({ top: 0 });
  } else if (shownPhase !== "none") byId("play").focus();
  shownPhase = phase();
  update({ aimed: null });
}

function showPad() {
  pad.forEach((button, action) => {
    const illegal = (state.round?.landings[action] ?? -1) < 0;
    button.classList.toggle("illegal", illegal);
    button.classList.toggle("aimed", action === state.aimed);
    button.ariaDisabled = String(illegal);
    button.title = button.ariaLabel ?? "";
  });
}

export function mountRound() {
  byId("play-yourself").addEventListener("click", () => send({ type: "round_start" }));
  for (const button of all("[data-new-board]")) {
    button.addEventListener("click", () =>
      send({ type: "round_start", new_board: button.dataset.newBoard === "true" }),
    );
  }
  onRadio("routes", (routes) => update({ routes }));
  board.addEventListener("pointermove", (event) => {
    if (isChoosing() && event.pointerType !== "touch") update({ aimed: nearestAction(event) });
  });
  board.addEventListener("pointerup", pickOnBoard);
  board.addEventListener("keydown", (event) => {
    if (!isChoosing() || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    pad[state.aimed ?? 0].focus();
  });
  watch(() => [phase()], showPhase);
  watch(() => [state.round, state.aimed], showPad);
}
