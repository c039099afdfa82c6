// The two things that happen on the board: the digger's run, and a person's round.
// Each returns whether it is still moving, and so needs drawing again.

import { signed } from "../../common/format.js";
import { pathOf } from "../net/protocol.js";
import { moveOf } from "../seat/decision.js";
import { follows } from "../seat/seat.js";
import { withWetPaint } from "./cells.js";
import { drawDig, POP_MS } from "./effects.js";
import { BLANK, centreOf } from "./grid.js";
import { partOf, routeOf } from "./marks.js";
import { SPRITES } from "./sprites.js";

/** @import {Command, Frame, Move, Round} from "../net/protocol.js" */
/** @import {Ground} from "./cells.js" */
/** @import {Pen} from "./marks.js" */

/**
 * @typedef {object} Scene Plain data: all that a board needs.
 * @property {Move[]} moves
 * @property {number} sensorRadius
 * @property {Frame[]} [frames] The frame on show and up to `SCENE_FRAMES` before it, newest first.
 * @property {Round[]} [turns] In a person's round, in place of the frames.
 * @property {number} [speed] Ticks a second while it runs; Infinity flat out.
 * @property {boolean} [still] A moment in the past, which does not play out again.
 * @property {Ground["mode"]} [mode]
 * @property {boolean} [clear] Whether what lies under the fog is shown at full strength.
 * @property {Command[]} [wetPaint]
 * @property {number[]} [cursor]
 * @property {number | null} [aimed] An action to preview.
 * @property {"you" | "agent" | "both"} [routes]
 *
 * @typedef {object} Clock
 * @property {number[]} ages Milliseconds since each frame or turn was first shown.
 * @property {number} progress How much of the latest leap is done.
 * @property {boolean} motion Whether things may fly about.
 */

export const SCENE_FRAMES = 100;
const TRAIL_MOVES = 10;
const LONGEST_LEAP_MS = 220;
const LINGER_MS = 600;
const ENDING_MS = 1600;
/** Above so many moves a second, pops play faster, so that no more of them are in the air at once. */
const CALM_SPEED = 15;

/** @param {Scene} scene */
export const leapMsOf = ({ speed }) => Math.min(LONGEST_LEAP_MS, speed ? 1000 / speed : Infinity);

/** @param {Partial<Scene>} [scene] @returns {Ground} */
export function groundOf({ frames, turns, mode = "both", clear = false, wetPaint = [] } = {}) {
  const round = turns?.[0];
  if (round?.outcome) return { view: round, cells: round.outcome.board, mode: "world", clear };
  if (round) return { view: round, cells: round.cells, mode: "belief", clear };
  return {
    view: frames?.[0],
    cells: withWetPaint(frames?.[0]?.cells ?? BLANK, wetPaint),
    mode,
    clear,
  };
}

/** The frames that lead up to the newest, within its episode and with no move missing. @param {Frame[]} frames */
function unbroken(frames) {
  const end = frames.findIndex(
    (past, back) => back > 0 && (past.episode !== frames[0].episode || !follows(past, frames[back - 1])),
  );
  return end < 0 ? frames : frames.slice(0, end);
}

/** @param {Frame} frame @param {Move[]} moves */
function routeShownBy(frame, moves) {
  const move = moveOf(frame, moves);
  return move && frame.decision ? routeOf(frame.decision.origin, move, frame.position) : [centreOf(frame.position)];
}

/** @param {Pen} pen @param {Frame} frame */
function drawPlan(pen, { decision, position }) {
  const stops = [position, ...(decision?.plan ?? [])].map(centreOf);
  for (let leg = 1; leg < stops.length; leg++) {
    const opacity = 1 - (leg - 1) / stops.length;
    pen.line(stops.slice(leg - 1, leg + 1), "you", { opacity, dashes: [0.01, 0.3], width: 0.17 });
    pen.sprite(SPRITES.target, stops[leg], opacity);
  }
}

/** @param {Frame} frame */
const endingOf = ({ episode, gold_dug, gold_total }) =>
  `Episode ${episode} is over: ${gold_dug && gold_dug === gold_total ? "all" : `${gold_dug} of`} ${gold_total} gold dug`;

/** @param {Pen} pen @param {Scene} scene @param {Clock} clock */
export function drawRun(pen, { frames = [], moves, sensorRadius, speed, aimed = null }, { ages, progress, motion }) {
  const [frame] = frames;
  if (!frame) return false;
  const recent = unbroken(frames);
  const isQueen = (/** @type {Frame} */ past) => moveOf(past, moves)?.kind === "queen";
  /** Full while it is the move on show; then, in a running game, fading slowly enough to be seen.
   * @param {number} back Which frame, or -1. */
  const strength = (back, lingerMs = LINGER_MS) =>
    back === 0 ? 1 : back > 0 && speed ? Math.max(0, 1 - ages[back] / lingerMs) : 0;

  const route = partOf(routeShownBy(frame, moves), progress);
  recent.slice(0, TRAIL_MOVES).forEach((past, back) => {
    const style = { opacity: (back ? 0.5 : 1) * (1 - back / TRAIL_MOVES), dashes: isQueen(past) ? [0.3, 0.3] : [] };
    pen.line(back ? routeShownBy(past, moves) : route, isQueen(past) ? "queen" : "strong", style);
  });
  drawPlan(pen, frame);
  if (frame.marker !== null) pen.sprite(SPRITES.marker, centreOf(frame.marker));
  const bypass = recent.findIndex(({ decision }) => decision?.bypassed.length);
  for (const cell of recent[bypass]?.decision?.bypassed ?? []) {
    pen.sprite(SPRITES.missed, centreOf(cell), strength(bypass));
  }

  const decision = frame.decision ?? frame.outlook;
  if (decision && aimed !== null && decision.landings[aimed] >= 0) {
    pen.preview(decision.origin, moves[aimed], decision.landings[aimed]);
  }

  let [x, y] = route[route.length - 1];
  const hurry = Math.max(1, Math.min((speed ?? 0) / CALM_SPEED, 4));
  for (let back = 0; motion && back + 1 < recent.length && ages[back] * hurry < POP_MS; back++) {
    const move = moveOf(recent[back], moves);
    x += drawDig(pen, recent[back + 1], recent[back], ages[back] * hurry, move && pathOf(move, recent[back].position));
  }
  const fired = recent.findIndex(({ gate }) => gate?.fired);
  pen.sprite(SPRITES.queenHalo, [x, y], strength(recent.findIndex(isQueen)), 3.7);
  pen.sprite(SPRITES.gateHalo, [x, y], strength(fired), 2.7);
  pen.digger([x, y], sensorRadius);

  const ending = frames.findIndex(({ over }) => over);
  if (ending >= 0) pen.ribbon(endingOf(frames[ending]), Math.min(1, 4 * strength(ending, ENDING_MS)));
  return speed ? ages[0] < ENDING_MS : motion && ages[0] < POP_MS;
}

/** @param {Pen} pen @param {Scene} scene @param {Clock} clock */
export function drawRound(pen, { turns = [], moves, sensorRadius, aimed = null, routes }, { ages, progress, motion }) {
  const [round, before] = turns;
  const route = round.route.map(centreOf);
  if (round.outcome) {
    const agentRoute = round.outcome.agent_route.map(centreOf);
    if (routes !== "you") pen.line(agentRoute, "strong", { width: 0.09, opacity: 0.8, dashes: [0.25, 0.25] });
    if (routes !== "agent") pen.line(route, "you", { width: 0.13, opacity: 0.9 });
    pen.digger(route[0], 0);
    return progress < 1; // The fog is still lifting.
  }
  const leap = partOf(route.slice(-2), progress);
  pen.line([...route.slice(-5, -1), ...leap], "strong", { opacity: 0.3 });
  const dotScale = Math.max(0.8, 480 / pen.context.canvas.clientWidth); // Large enough to see on a phone.
  for (const landing of round.landings) if (landing >= 0) pen.sprite(SPRITES.target, centreOf(landing), 0.8, dotScale);
  if (aimed !== null && round.landings[aimed] >= 0) pen.preview(round.position, moves[aimed], round.landings[aimed]);
  const [x, y] = leap[leap.length - 1];
  pen.digger([x + (motion && before ? drawDig(pen, before, round, ages[0]) : 0), y], sensorRadius);
  const fade = motion ? Math.min(ages[0] / (2 * LINGER_MS), 1) : 0;
  if (before && (round.gold_dug > before.gold_dug || round.stones > before.stones)) {
    pen.caption(signed(round.reward), [x, y - 1 - fade], round.reward > 0 ? "gold-ink" : "alarm", 1 - fade ** 3);
  }
  return motion && fade < 1;
}
