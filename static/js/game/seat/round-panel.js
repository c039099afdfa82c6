// A person's round, on any page that has its markup: choosing moves on the board and the pad, and the result.

import { byId, checkRadio, html, onRadio, setText, table } from "../../common/dom.js";
import { counted, fixed } from "../../common/format.js";
import { centreOf, pointOf } from "../board/grid.js";
import { buildMoveGrid } from "./move-grid.js";

/** @import {Move, Outcome, Round} from "../net/protocol.js" */
/**
 * @typedef {"you" | "agent" | "both"} Routes
 * @typedef {{round: Round | undefined, moves: Move[], rival: string, aimed: number | null, tapped: number | null,
 *   routes: Routes}} Shown A finger cannot hover, so its first tap previews the move `tapped`, and its second makes it.
 * @typedef {{onMove: (action: number) => void, onAim: (action: number | null) => void,
 *   onTap: (action: number) => void, onRoutes: (routes: Routes) => void}} Listeners
 */

/** By how much a score is ahead of another; 0 in a dead heat. @param {number} score @param {number} other */
export const leadOver = (score, other) => (Math.abs(score - other) < 0.001 ? 0 : score - other);

/** The legal move that lands nearest a point. Where two share a landing, the leap: it digs more.
 * @param {Round} round @param {import("../board/grid.js").Point} point */
function nearestAction({ landings }, [x, y]) {
  const distances = landings.map((landing) => {
    const [column, row] = centreOf(landing);
    return landing < 0 ? Infinity : Math.hypot(column - x, row - y);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {Move} move @param {number} action */
function arrowFor(move, action) {
  const arrow = html("span", { "aria-hidden": "true" }, "↑");
  arrow.style.rotate = `${(action % 8) * 45 + (move.kind === "knight" ? 22.5 : 0)}deg`;
  return arrow;
}

/** @param {Round} round @param {Outcome} outcome @param {string} rival */
function showResult(round, outcome, rival) {
  const lead = leadOver(round.score, outcome.agent_score);
  const verdict = lead > 0 ? `You win by ${fixed(lead)}!` : `The agent wins by ${fixed(-lead)}.`;
  setText("round-verdict", lead ? verdict : "A dead heat!");
  /** @param {string} name @param {string} look @param {number} score @param {number[]} counts */
  const row = (name, look, score, [gold, stones, ticks]) => [
    [html("i", { class: look }), name],
    html("b", {}, fixed(score)),
    ...[`${gold}/${round.gold_total}`, String(stones), String(ticks)],
  ];
  const agentCounts = [outcome.agent_gold, outcome.agent_stones, outcome.agent_route.length - 1];
  const rows = [
    row("You", "swatch", round.score, [round.gold_dug, round.stones, round.tick]),
    row(rival, "swatch agent", outcome.agent_score, agentCounts),
  ];
  byId("round-scores").replaceChildren(table(["Player", "Score", "Gold", "Stones", "Ticks"], rows));
  const training = outcome.agent_episodes ? `, and ${counted(outcome.agent_episodes, "episode")} of training` : "";
  setText("round-note", `The agent had the same start and sensor${training}. Your moves taught it nothing.`);
}

/** @param {HTMLElement} board @param {Listeners} listeners @returns {(shown: Shown) => void} Draws the panel. */
export function mountRoundPanel(board, { onMove, onAim, onTap, onRoutes }) {
  /** @type {Shown | undefined} */
  let shown;
  /** @type {HTMLElement[]} */
  let pad = [];
  const phase = () => (shown?.round ? (shown.round.outcome ? "result" : "choosing") : "none");
  const isLegal = (/** @type {number} */ action) => (shown?.round?.landings[action] ?? -1) >= 0;
  const makeMove = (/** @type {number} */ action) => isLegal(action) && onMove(action);
  const actionAt = (/** @type {PointerEvent} */ event) =>
    shown?.round && phase() === "choosing" ? nearestAction(shown.round, pointOf(event, board)) : null;

  board.addEventListener("pointermove", (event) => {
    if (phase() === "choosing" && event.pointerType !== "touch") onAim(actionAt(event));
  });
  board.addEventListener("pointerup", (event) => {
    const action = actionAt(event);
    if (action === null || event.button !== 0) return;
    if (event.pointerType === "touch" && shown?.tapped !== action) return onTap(action);
    makeMove(action);
    onAim(null);
  });
  board.addEventListener("keydown", (event) => {
    if (phase() !== "choosing" || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    pad[shown?.aimed ?? 0].focus();
  });
  onRadio("routes", onRoutes);

  /** @param {Shown} now */
  function enterPhase({ round, moves, rival }) {
    byId("round-moves").hidden = phase() !== "choosing";
    byId("round-result").hidden = phase() !== "result";
    if (round?.outcome) {
      showResult(round, round.outcome, rival);
      byId("round-verdict").focus({ preventScroll: true });
    } else if (round) {
      pad = buildMoveGrid(byId("pad"), moves, arrowFor, { onPick: makeMove, onAim });
      pad[0].focus({ preventScroll: true });
    }
    onAim(null);
  }

  return (now) => {
    const before = phase();
    shown = now;
    if (phase() !== before) enterPhase(now);
    checkRadio("routes", now.routes);
    pad.forEach((button, action) => {
      const illegal = !isLegal(action);
      button.classList.toggle("illegal", illegal);
      button.classList.toggle("aimed", action === (now.tapped ?? now.aimed));
      button.ariaDisabled = String(illegal);
      button.title = button.ariaLabel ?? "";
    });
  };
}
