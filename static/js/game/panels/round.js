// Play it yourself: choosing moves, and the result.

import { all, byId, checkRadio, html, onRadio, setText, table } from "../../common/dom.js";
import { counted, fixed } from "../../common/format.js";
import { centreOf, pointOf } from "../board/grid.js";
import { send } from "../net/connection.js";
import { buildMoveGrid } from "../seat/move-grid.js";
import { aboutShownBoard, shownModel, shownRound } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** @import {Move, Outcome, Round} from "../net/protocol.js" */

const board = byId("board");
/** @type {HTMLElement[]} */
let pad = [];

const phase = () => (shownRound() ? (shownRound()?.outcome ? "result" : "choosing") : "none");
const isChoosing = () => phase() === "choosing";

/** @param {number} action */
const isLegal = (action) => (shownRound()?.landings[action] ?? -1) >= 0;

/** @param {number} action */
const makeMove = (action) => isLegal(action) && send({ type: "round_move", action });

/** @param {number | null} action */
const aimAt = (action) => dispatch("moveAimed", action);

/** The legal move that lands nearest the pointer. Where two share a landing, the leap: it digs more.
 * @param {PointerEvent} event */
function nearestAction(event) {
  const [x, y] = pointOf(event, board);
  const distances = (shownRound()?.landings ?? []).map((landing) => {
    const [column, row] = centreOf(landing);
    return landing < 0 ? Infinity : Math.hypot(column - x, row - y);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {PointerEvent} event */
function pickOnBoard(event) {
  if (!isChoosing() || event.button !== 0) return;
  const action = nearestAction(event);
  if (event.pointerType === "touch" && state.tapped !== action) return dispatch("moveTapped", action);
  makeMove(action);
  aimAt(null);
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

let shownPhase = phase();

function showPhase() {
  const round = shownRound();
  byId("game").classList.toggle("playing", Boolean(round));
  for (const button of all("#share, #save, #open, #earlier")) button.toggleAttribute("disabled", Boolean(round));
  byId("round-moves").hidden = !isChoosing();
  byId("round-result").hidden = !round?.outcome;
  if (round?.outcome) {
    showResult(round, round.outcome);
    byId("round-verdict").focus({ preventScroll: true });
  } else if (round) {
    pad = buildMoveGrid(byId("pad"), shownModel()?.moves ?? [], arrowFor, { onPick: makeMove, onAim: aimAt });
    pad[0].focus({ preventScroll: true });
    scrollTo({ top: 0 });
  } else if (shownPhase !== "none") byId("play").focus();
  shownPhase = phase();
  aimAt(null);
}

function showPad() {
  pad.forEach((button, action) => {
    const illegal = !isLegal(action);
    button.classList.toggle("illegal", illegal);
    button.classList.toggle("aimed", action === (state.tapped ?? state.aimed));
    button.ariaDisabled = String(illegal);
    button.title = button.ariaLabel ?? "";
  });
}

export function mountRound() {
  byId("play-yourself").addEventListener("click", () => send({ type: "round_start", ...aboutShownBoard() }));
  for (const button of all("[data-new-board]")) {
    button.addEventListener("click", () =>
      send({ type: "round_start", seat: state.picked, new_board: button.dataset.newBoard === "true" }),
    );
  }
  onRadio("routes", (routes) => dispatch("routesChosen", routes));
  board.addEventListener("pointermove", (event) => {
    if (isChoosing() && event.pointerType !== "touch") aimAt(nearestAction(event));
  });
  board.addEventListener("pointerup", pickOnBoard);
  board.addEventListener("keydown", (event) => {
    if (!isChoosing() || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    pad[state.aimed ?? 0].focus();
  });
  watch(() => [phase()], showPhase);
  watch(() => [shownRound(), state.aimed, state.tapped], showPad);
  watch(
    () => [state.routes],
    () => checkRadio("routes", state.routes),
  );
}
