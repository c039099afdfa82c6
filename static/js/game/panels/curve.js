// The learning curve.

import { drawLines } from "../../common/chart.js";
import { byId } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { shownCurve } from "../shown.js";
import { state, watch } from "../store.js";

function drawCurve() {
  const { points = [], span = 1, gate_fitted_after: gateAt = null } = shownCurve() ?? {};
  const [lastEpisode = 0, lastRegret = null] = points.at(-1) ?? [];
  const gateMark = state.settings?.gate ? "gate on" : "gate ready";
  drawLines(byId("curve"), {
    description: `Regret per episode. The latest is ${fixed(lastRegret)}.`,
    series: [{ points, dots: points.length <= 40 }],
    xMax: Math.max(10, lastEpisode + span),
    yMax: Math.max(points.length ? 5 : 50, ...points.map(([, regret]) => regret)) * 1.05,
    marks: gateAt === null ? [] : [{ x: gateAt, name: gateMark, look: "gate-on dashed" }],
    placeholder: points.length ? "" : "Each finished episode adds a point.",
  });
}

export const mountCurve = () => watch(() => [shownCurve(), state.settings?.gate], drawCurve);
