// The two things that happen on the board: the digger's run, and a person's round.
// Each returns whether it is still moving, and so needs drawing again.

import { signed } from "../../common/format.js";
import { isRunning, moveOf, shownModel, state } from "../store.js";
import { centreOf } from "./grid.js";
import { partOf, routeOf } from "./marks.js";
import { SPRITES } from "./sprites.js";

/** @import {Frame, Round} from "../protocol.js" */
/** @import {Pen} from "./marks.js" */

const TRAIL_MOVES = 12;
const LONGEST_LEAP_MS = 220;
const LINGER_MS = 600;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** When each move was first drawn. A frame that only repeats a move keeps that move's time. */
let latest = { key: "", at: 0 };
/** @type {WeakMap<Frame, number>} */
const firstDrawn = new WeakMap();

/** @param {string} key @param {number} now */
function ageOf(key, now) {
  if (key !== latest.key) latest = { key, at: now };
  return now - latest.at;
}

/** The shown frame and those before it in its episode, newest first. */
function recentFrames() {
  const end = (state.rewoundTo ?? state.frames.length - 1) + 1;
  const frames = state.frames.slice(Math.max(0, end - 40), end).reverse();
  return frames.filter(({ episode }) => episode === frames[0].episode);
}

/** @param {Frame} frame */
function routeShownBy(frame) {
  const move = moveOf(frame);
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

/** @param {Pen} pen @param {Frame} frame @param {number} now */
export function drawRun(pen, frame, now) {
  const frames = recentFrames();
  const age = ageOf(`${frame.episode} ${frame.tick}`, now);
  firstDrawn.set(frame, now - age);
  const leapMs = isRunning() ? Math.min(LONGEST_LEAP_MS, 1000 / (state.settings?.speed ?? Infinity)) : LONGEST_LEAP_MS;
  const progress = reducedMotion.matches || state.rewoundTo !== null || !leapMs ? 1 : age / leapMs;
  /** Full while it is the move on show; then, in a running game, fading slowly enough to be seen.
   * @param {Frame | undefined} event */
  const strength = (event) => {
    if (event === frame) return 1;
    return event && isRunning() ? Math.max(0, 1 - (now - (firstDrawn.get(event) ?? 0)) / LINGER_MS) : 0;
  };

  const route = partOf(routeShownBy(frame), progress);
  frames.slice(0, TRAIL_MOVES).forEach((past, back) => {
    const queen = moveOf(past)?.kind === "queen";
    const style = { opacity: (back ? 0.6 : 1) * (1 - back / TRAIL_MOVES), dashes: queen ? [0.3, 0.3] : [] };
    pen.line(back ? routeShownBy(past) : route, queen ? "queen" : "strong", style);
  });
  drawPlan(pen, frame);
  if (frame.marker !== null) pen.sprite(SPRITES.marker, centreOf(frame.marker));
  const bypass = frames.find(({ decision }) => decision?.bypassed.length);
  for (const cell of bypass?.decision?.bypassed ?? []) pen.sprite(SPRITES.missed, centreOf(cell), strength(bypass));

  const { decision } = frame;
  const aimed = state.aimed ?? (state.askingWhy ? state.compared : null);
  const aimedMove = aimed === null ? undefined : shownModel()?.moves[aimed];
  if (decision && aimed !== null && aimedMove && decision.landings[aimed] >= 0) {
    pen.preview(decision.origin, aimedMove, decision.landings[aimed]);
  }

  const here = route[route.length - 1];
  pen.sprite(SPRITES.queenHalo, here, strength(frames.find((past) => moveOf(past)?.kind === "queen")), 3.7);
  pen.sprite(SPRITES.gateHalo, here, strength(frames.find(({ gate }) => gate.fired)), 2.7);
  pen.digger(here, state.rules?.sensor_radius ?? 0);
  return progress < 1 || (isRunning() && age < LINGER_MS);
}

/** @param {Pen} pen @param {Round} round @param {number} now */
export function drawRound(pen, round, now) {
  const route = round.route.map(centreOf);
  if (round.outcome) {
    const agentRoute = round.outcome.agent_route.map(centreOf);
    if (state.routes !== "you") pen.line(agentRoute, "strong", { width: 0.09, opacity: 0.8, dashes: [0.25, 0.25] });
    if (state.routes !== "agent") pen.line(route, "you", { width: 0.13, opacity: 0.9 });
    pen.digger(route[0], 0);
    return false;
  }
  const age = reducedMotion.matches ? LONGEST_LEAP_MS : ageOf(`round ${round.tick}`, now);
  const leap = round.tick ? partOf(route.slice(-2), age / LONGEST_LEAP_MS) : route;
  pen.line([...route.slice(-5, -1), ...leap], "strong", { opacity: 0.3 });
  const dotScale = Math.max(0.8, 480 / pen.context.canvas.clientWidth); // Large enough to see on a phone.
  for (const landing of round.landings) if (landing >= 0) pen.sprite(SPRITES.target, centreOf(landing), 0.8, dotScale);
  const move = state.aimed === null ? undefined : shownModel()?.moves[state.aimed];
  const landing = round.landings[state.aimed ?? -1];
  if (move && landing >= 0) pen.preview(round.position, move, landing);
  const [x, y] = leap[leap.length - 1];
  pen.digger([x, y], state.rules?.sensor_radius ?? 0);
  const fade = Math.min(age / (2 * LINGER_MS), 1);
  if (Math.abs(round.reward) > 0.1) {
    pen.caption(signed(round.reward), [x, y - 1 - fade], round.reward > 0 ? "gold-ink" : "alarm", 1 - fade ** 3);
  }
  return fade < 1 && !reducedMotion.matches;
}
