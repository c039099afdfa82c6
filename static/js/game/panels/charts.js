// The chart card: its tabs, and the warning when learning blows up.

import { byId, html } from "../../common/dom.js";
import { onTab, showTab } from "../../common/tabs.js";
import { drawRegret } from "../charts/regret.js";
import { drawUpdate } from "../charts/update.js";
import { drawWeights } from "../charts/weights.js";
import { edit, send } from "../net/connection.js";
import { shownCurve, shownModel, termLabel } from "../shown.js";
import { dispatch, state, watch } from "../store.js";
import { dismiss, showBanner } from "./banners.js";

const CHARTS = ["regret", "weights", "update"];

const offered = () => shownCurve()?.charts ?? ["regret"];
const openChart = () => (offered().includes(state.chart) ? state.chart : "regret");
const seat = () => state.seats[state.picked];

function showTabs() {
  for (const chart of CHARTS) byId(`${chart}-tab`).hidden = !offered().includes(chart);
  showTab(byId("chart-tabs"), `${openChart()}-panel`);
}

/** What the server was last told on this connection. It sends a chart's details only while that is open. */
let told = { hello: state.rules, chart: "regret" };

function tellServer() {
  const [hello, chart] = [state.rules, openChart()];
  if (chart !== (hello === told.hello ? told.chart : "regret")) send({ type: "chart", chart });
  told = { hello, chart };
}

function divergence() {
  const curve = state.seats.find(({ curve }) => curve?.blown_up)?.curve;
  return curve ? (state.seats.length > 1 ? `${curve.label}. ` : "") + curve.blown_up : "";
}

function warnOfDivergence() {
  const reset = html("button", { type: "button", class: "small" }, "Start again");
  reset.addEventListener("click", () => edit({ type: "reset" }));
  if (divergence()) showBanner(divergence(), "divergence-problem", reset);
  else dismiss("divergence-problem");
}

/** @param {string} chart @param {() => unknown[]} inputs @param {() => void} draw */
const whileOpen = (chart, inputs, draw) =>
  watch(
    () => [openChart(), state.picked, ...inputs()],
    () => openChart() === chart && draw(),
  );

export function mountCharts() {
  onTab(byId("chart-tabs"), (panel) => dispatch("chartChosen", panel.replace("-panel", "")));
  watch(() => [openChart(), offered().join()], showTabs);
  watch(() => [openChart(), state.rules], tellServer);
  watch(() => [divergence(), divergence() && state.seats[0].frames.at(-1)?.game], warnOfDivergence);
  const curves = () => state.seats.flatMap(({ curve }) => curve ?? []);
  whileOpen(
    "regret",
    () => [curves().length, ...curves()],
    () => drawRegret(curves(), state.picked),
  );
  whileOpen(
    "weights",
    () => [seat().weights, shownModel()],
    () => drawWeights(seat().weights, termLabel),
  );
  whileOpen(
    "update",
    () => [seat().update, shownModel(), state.rewound > 0],
    () => drawUpdate(seat().update?.worked, termLabel, state.rewound > 0),
  );
}
