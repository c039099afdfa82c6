// "Why that move?": a move's value, and P(bypass), split into weight × feature.

import { byId, html, setText } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { moveName } from "../net/protocol.js";
import { appraise, featuresOf, valueText } from "../seat/decision.js";
import { alwaysBans, shownFrame, shownModel, termLabel } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** @import {Decision, Frame, Gate, Model} from "../net/protocol.js" */
/** @typedef {{title: string, features: number[], products: number[], total: number}} Sum */

const HOW_TO_READ = "Each row is how much it cares about a thing (weight), times how much of it the move has (size).";

/** @param {string} title @param {number[]} weights @param {number[]} features @param {number | null} [total]
 * @returns {Sum} */
function sumOf(title, weights, features, total) {
  const products = weights.map((weight, term) => weight * features[term]);
  return { title, features, products, total: total ?? products.reduce((sum, product) => sum + product) };
}

/** @param {[string, string][]} terms @param {number[]} weights @param {Sum[]} sums @param {string} totalName */
function sumsTable(terms, weights, sums, totalName) {
  const largest = Math.max(1e-9, ...sums.flatMap(({ products }) => products.map(Math.abs)));
  /** @param {number} product */
  const share = (product) => {
    const cell = html("td", { class: product < 0 ? "share negative" : "share" }, valueText(product));
    cell.style.setProperty("--size", String(Math.abs(product) / largest));
    return cell;
  };
  const heading = (/** @type {string} */ text) => html("th", { scope: "col" }, text);
  const number = (/** @type {number} */ value) => html("td", { class: "muted" }, valueText(value));
  const titles = sums.length > 1 ? sums.map(({ title }) => html("th", { colspan: 2 }, title)) : [];
  const rows = terms.map(([name, label], term) => [
    html("th", { scope: "row", title: `${label} (${name})` }, label),
    number(weights[term]),
    ...sums.flatMap(({ features, products }) => [number(features[term]), share(products[term])]),
  ]);
  const totals = sums.map(({ total }) => html("td", { colspan: 2 }, valueText(total)));
  const head = [
    ...(titles.length ? [[html("td", { colspan: 2 }), ...titles]] : []),
    [html("td"), heading("weight"), ...sums.flatMap(() => [heading("× size"), heading("=")])],
  ];
  const body = [...rows, [html("th", { scope: "row" }, totalName), html("td"), ...totals]];
  const section = (/** @type {HTMLElement[][]} */ lines) => lines.map((cells) => html("tr", {}, ...cells));
  return html("table", {}, html("thead", {}, ...section(head)), html("tbody", {}, ...section(body)));
}

/** The bar that the user picked, or else the best of the other moves that could have been chosen.
 * @param {Decision} decision @param {(action: number) => boolean} isBanned */
function rivalOf({ values, allowed, action: chosen }, isBanned) {
  const { compared } = state;
  if (compared !== null && compared !== chosen && values[compared] !== null) return compared;
  const isOpen = (/** @type {number} */ action) => Number(allowed[action] && !isBanned(action));
  const others = [...values.keys()].filter((action) => action !== chosen && values[action] !== null);
  return others.sort((a, b) => isOpen(b) - isOpen(a) || Number(values[b]) - Number(values[a]))[0];
}

/** @param {Decision} decision @param {[string, string][]} terms @param {Sum[]} sums @param {string} obstacle */
function summarise(decision, terms, [chosen, rival], obstacle) {
  const lead = chosen.total - rival.total;
  if (decision.revalued) return `It took ${chosen.title}. These are the values by the settings changed since.`;
  if (decision.explored) return `It was exploring, so it took ${chosen.title} at random, whatever the values.`;
  if (obstacle) return `It could not take ${rival.title}: ${obstacle}.`;
  if (lead <= -0.005) return `It took ${chosen.title}, although it values ${rival.title} higher.`;
  if (lead < 0.005) return `It took ${chosen.title}, which is all but tied with ${rival.title}.`;
  const gaps = chosen.products.map((product, term) => product - rival.products[term]);
  const reason = terms[gaps.indexOf(Math.max(...gaps))][1].toLowerCase();
  return `It took ${chosen.title} over ${rival.title} by ${valueText(lead)}, mostly for “${reason}”.`;
}

/** @param {Frame} frame @param {Model} model */
function explainMove(frame, model) {
  const { decision } = frame;
  if (!decision?.weights.length) {
    const unexplained = `${model.label} has no weights that add up to its choice, so there is nothing to split.`;
    setText(
      "why-summary",
      decision ? unexplained : "No move yet in this episode. Press Step, then pick any bar to compare.",
    );
    return byId("why-move").replaceChildren();
  }
  const isBanned = (/** @type {number} */ action) => appraise(decision, action).banned;
  /** @type {[string, string][]} */
  const terms = decision.terms.map((name) => [name, termLabel(name)]);
  const rival = rivalOf(decision, isBanned);
  const sums = [decision.action, rival].map((action) => {
    const { value } = appraise(decision, action);
    return sumOf(moveName(model.moves[action]), decision.weights, featuresOf(decision, action), value);
  });
  const obstacle = isBanned(rival) ? "the gate banned it" : decision.allowed[rival] ? "" : "it has landed there before";
  setText("why-summary", `${summarise(decision, terms, sums, obstacle)} Pick any bar to compare.`);
  byId("why-move").replaceChildren(
    html("p", { class: "note" }, HOW_TO_READ),
    sumsTable(terms, decision.weights, sums, "The move's value (Q)"),
  );
}

/** @param {Gate} gate */
function verdictOf({ fired, on, threshold }) {
  if (alwaysBans()) return "The gate is set to ban, whatever it predicts.";
  if (fired) return `That is above ${threshold}, so the gate fired.`;
  return on ? `The gate fires above ${threshold}.` : "The gate is switched off, so it bans nothing.";
}

/** @param {Frame} frame */
function explainGate({ gate }) {
  byId("why-gate-part").hidden = !gate;
  if (!gate) return;
  if (gate.p === null) {
    setText("why-gate-note", "The gate has not learned enough to say yet.");
    return byId("why-gate").replaceChildren();
  }
  const sum = sumOf("", gate.weights, gate.inputs);
  byId("why-gate").replaceChildren(sumsTable(state.rules?.gate_terms ?? [], gate.weights, [sum], "Sum"));
  const chance = `P(bypass) = σ(${fixed(sum.total)}) = ${fixed(gate.p)}`;
  setText("why-gate-note", `The chance is the sum below, squeezed to between 0 and 1: ${chance}. ${verdictOf(gate)}`);
}

function drawWhy() {
  const [frame, model] = [shownFrame(), shownModel()];
  if (!state.askingWhy || !frame || !model) return;
  explainMove(frame, model);
  explainGate(frame);
}

function showPanel() {
  byId("why").hidden = !state.askingWhy;
  byId("game").classList.toggle("asking", state.askingWhy);
  byId("ask-why").ariaExpanded = String(state.askingWhy);
  if (state.askingWhy) byId("why-summary").scrollIntoView({ block: "nearest" });
}

export function mountWhy() {
  byId("ask-why").addEventListener("click", () => dispatch("whyShown", !state.askingWhy));
  byId("why-close").addEventListener("click", () => {
    dispatch("whyShown", false);
    byId("ask-why").focus();
  });
  watch(() => [state.askingWhy, shownFrame(), state.compared], drawWhy);
  watch(() => [state.askingWhy], showPanel);
}
