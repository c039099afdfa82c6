// Regret through the episodes, for every seat, against Random and Greedy.

import { keyItem } from "../../common/chart.js";
import { byId } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { drawLines } from "../../common/lines.js";
import { RECENT_EPISODES } from "../seat/seat.js";

/** @import {Series} from "../../common/lines.js" */
/** @import {Curve} from "../net/protocol.js" */

const SEAT_LOOKS = ["", "style-0"];
/** @type {Record<string, string>} Paths around the origin. */
const SHAPES = {
  cluster: "M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  spiral: "M0-3l3 5.5h-6z",
  scatter: "M-2.5-2.5l5 5m0-5l-5 5",
  painted: "M-2.2-2.2h4.4v4.4h-4.4z",
  empty: "M-3 0h6",
};

/** The window starts small, so that the first, random episode does not hang over the next ten.
 * @param {number[][]} points */
const runningMean = (points) =>
  points.map(([episode], index) => {
    const latest = points.slice(Math.max(index + 1 - RECENT_EPISODES, Math.ceil(index / 3)), index + 1);
    return [episode, latest.reduce((sum, [, regret]) => sum + regret, 0) / latest.length];
  });

/** @param {Curve[]} curves @param {string[]} worlds @param {boolean} explores */
function showKey(curves, worlds, explores) {
  const line = { width: 22 };
  const lines = curves.map(({ label, seat }) => keyItem(curves.length > 1 ? label : "mean", SEAT_LOOKS[seat], line));
  const shapes = Object.entries(SHAPES)
    .filter(([world]) => worlds.includes(world))
    .map(([world, shape]) => keyItem(world, world, { shape }));
  const epsilon = explores ? [keyItem("ε: exploring", "epsilon", line)] : [];
  byId("regret-key").replaceChildren(...lines, ...shapes, ...epsilon);
}

/** @param {Curve[]} curves @param {number} picked The seat whose single episodes, ε and gate are shown. */
export function drawRegret(curves, picked) {
  const own = curves.find(({ seat }) => seat === picked);
  const { points = [], span = 1, worlds = [], epsilons = [], yardsticks = {}, gate_on_after = null } = own ?? {};
  const regrets = curves.flatMap((curve) => curve.points.map(([, regret]) => regret));
  const xMax = Math.max(10, ...curves.map((curve) => (curve.points.at(-1)?.[0] ?? 0) + span));
  const yMax = Math.max(regrets.length ? 5 : 50, ...regrets, ...Object.values(yardsticks)) * 1.05;
  const means = curves.map((curve) => ({ points: runningMean(curve.points), look: SEAT_LOOKS[curve.seat] }));
  /** @type {Series[]} */
  const series = Object.entries(yardsticks).map(([name, regret]) => ({
    points: [0, xMax].map((x) => [x, regret]),
    name: `${name} ${fixed(regret, 0)}`,
    look: "faint dashed",
  }));
  if (epsilons.length) {
    const scaled = epsilons.map(([x, epsilon]) => [x, epsilon * yMax]);
    const band = scaled.map(([x, y]) => [x, 0, y]);
    series.unshift({ points: scaled, band, name: `ε ${Number(epsilons.at(-1)?.[1].toFixed(2))}`, look: "epsilon" });
  }
  for (const [world, shape] of Object.entries(SHAPES)) {
    series.push({ points: points.filter((_, at) => worlds[at] === world), shape, look: world });
  }
  const latest = curves.map(({ label }, at) => `${label}: ${fixed(means[at].points.at(-1)?.[1] ?? null)}`);
  showKey(curves, worlds, epsilons.length > 0);
  drawLines(byId("curve"), {
    description: `Regret per episode. The latest is ${fixed(points.at(-1)?.[1] ?? null)}. Running mean of ${latest.join("; ")}.`,
    series: [...series, ...means],
    xMax,
    yMax,
    nameRoom: 72,
    marks: gate_on_after === null ? [] : [{ x: gate_on_after, name: "gate on", look: "gate-on dashed" }],
    placeholder: points.length ? "" : "Each finished episode adds a point.",
  });
}
