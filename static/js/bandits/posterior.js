// A belief about a win rate, drawn; and the explorer that makes one from two sliders.

import { byId, setText } from "../common/dom.js";
import { drawLines } from "../common/lines.js";
import { Latest } from "../common/requests.js";
import { AddressedForm } from "./settings.js";

/**
 * @typedef {{wins: number, losses: number, mean: number, low: number, high: number,
 *   texts: {mean: string, low: string, high: string}, curve: number[][]}} Posterior
 */

/** A percentage that is known exactly, such as a true rate. */
export const exactly = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 }).format;

/** Where the axis ends: at 100%, unless everything to show is crowded near zero. @param {number[]} percents */
export function axisEnd(percents) {
  const end = 1.5 * Math.max(...percents);
  return end > 10 ? 100 : end;
}

/** @param {HTMLElement} box @param {Posterior} posterior @param {number} xMax
 * @param {{x: number, name: string, look: string}[]} [marks] Beside the mean. */
export function drawPosterior(box, { curve, mean, low, high, texts }, xMax, marks = []) {
  const points = curve.filter(([rate]) => rate <= xMax);
  const slack = (high - low) / 1e6;
  const inside = points.filter(([rate]) => rate >= low - slack && rate <= high + slack);
  drawLines(box, {
    description: `Belief about the win rate: mean ${texts.mean}%, 90% interval ${texts.low}% to ${texts.high}%.`,
    series: [
      { points, band: inside.map(([rate, height]) => [rate, 0, height]), look: "golden" },
      { points: [0, xMax].map((rate) => [rate, 1]), look: "faint dashed" },
    ],
    xMax,
    yMax: Math.max(4, ...points.map(([, height]) => height)),
    xText: (rate) => `${exactly(rate)}%`,
    yText: null,
    marks: [{ x: mean, name: `mean ${texts.mean}%`, look: "golden" }, ...marks],
  });
}

export function mountExplorer() {
  const request = new Latest();
  /** @param {Posterior} posterior */
  const show = (posterior) => {
    const { mean, low, high } = posterior.texts;
    setText("explorer-problem", "");
    setText(
      "explorer-summary",
      `The mean is ${mean}%, and the rate is between ${low}% and ${high}% with 90% probability.`,
    );
    byId("explorer-chart").style.visibility = "";
    drawPosterior(byId("explorer-chart"), posterior, axisEnd([posterior.high]));
  };
  /** @param {string} message */
  const refuse = (message) => {
    setText("explorer-problem", message);
    setText("explorer-summary", "");
    byId("explorer-chart").style.visibility = "hidden";
  };
  const ask = (/** @type {object} */ record) => request.start("posterior", record, show, refuse);
  new AddressedForm(byId("explorer", HTMLFormElement), ask).start();
}
