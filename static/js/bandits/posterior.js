// A belief about a win rate, drawn; and the explorer that makes one from two sliders.

import { drawLines } from "../common/chart.js";
import { byId, setText } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { Latest } from "../common/requests.js";
import { followForm } from "./settings.js";

/** @typedef {{wins: number, losses: number, mean: number, low: number, high: number, probabilities: number[]}} Posterior */

/** @param {HTMLElement} box @param {Posterior} posterior
 * @param {{x: number, name: string, look: string}[]} [marks] Beside the mean. */
export function drawPosterior(box, { probabilities, mean, low, high }, marks = []) {
  const prior = 1 / probabilities.length;
  const points = probabilities.map((probability, rate) => [rate, probability]);
  drawLines(box, {
    description: `Belief about the win rate: mean ${fixed(mean, 1)}%, 90% interval ${low}% to ${high}%.`,
    series: [
      { points, band: points.slice(low, high + 1).map(([rate, height]) => [rate, 0, height]), look: "golden" },
      {
        points: [
          [0, prior],
          [100, prior],
        ],
        look: "faint dashed",
      },
    ],
    xMax: 100,
    yMax: Math.max(4 * prior, ...probabilities),
    xText: (rate) => `${rate}%`,
    yText: null,
    marks: [{ x: mean, name: `mean ${fixed(mean, 0)}%`, look: "golden" }, ...marks],
  });
}

export function mountExplorer() {
  const request = new Latest();
  /** @param {Posterior} posterior */
  const show = (posterior) => {
    const { mean, low, high } = posterior;
    setText("explorer-problem", "");
    setText(
      "explorer-summary",
      `The mean is ${fixed(mean, 1)}%, and the rate is between ${low}% and ${high}% with 90% probability.`,
    );
    drawPosterior(byId("explorer-chart"), posterior);
  };
  followForm(byId("explorer", HTMLFormElement), (record) =>
    request.start("posterior", record, show, (message) => setText("explorer-problem", message)),
  );
}
