// Settings for the whole match, and the one that is swept.

import { byId, html, inputsIn } from "../common/dom.js";

/** @typedef {{name: string, label: string, default: string, values: string, is_rule: boolean}} Knob */

const swept = byId("swept", HTMLSelectElement);
const values = byId("swept-values", HTMLInputElement);
/** @type {Map<string, Knob>} Every one that any player has had, by its name in lower case. */
const known = new Map();

/** @param {Knob[]} knobs */
export function learnKnobs(knobs) {
  for (const knob of knobs) if (!known.has(knob.name.toLowerCase())) known.set(knob.name.toLowerCase(), knob);
}

export const knobNames = () => [...known.keys()].filter((name) => name !== "train");

/** @param {string} name */
export const knobLabel = (name) => known.get(name.toLowerCase())?.label ?? name;

/** @param {string} name */
const optionFor = (name) => html("option", { value: name }, name ? knobLabel(name) : "None: just compare the players");

/** The choice stays even if no player has it any more, and the server then says so. @param {Knob[]} knobs */
export function offerSweeps(knobs) {
  const chosen = swept.value;
  swept.replaceChildren(...[...new Set(["", ...knobs.map(({ name }) => name.toLowerCase()), chosen])].map(optionFor));
  swept.value = chosen;
}

function followSweep() {
  byId("sweep-values").hidden = !swept.value;
  for (const field of inputsIn(byId("sizes"))) field.disabled = field.name === swept.value;
}

/** @param {string} text As `--sweep` takes it. Without values, it gets the usual ones. */
export function chooseSweep(text) {
  const [name, list] = text.split("=").map((part) => part.trim());
  if (![...swept.options].some(({ value }) => value === name)) swept.append(optionFor(name));
  swept.value = name;
  values.value = list ?? known.get(name)?.values ?? "";
  followSweep();
}

/** The rules always have a field, and any other setting gets one if the address gives it.
 * @param {URLSearchParams} address */
export function buildKnobs(address) {
  for (const name of knobNames()) {
    const { label, is_rule, default: usual } = /** @type {Knob} */ (known.get(name));
    if (!is_rule && !address.has(name)) continue;
    const field = html("input", { type: "text", name, value: address.get(name) ?? usual, spellcheck: "false" });
    byId("sizes").append(html("label", { class: "stack" }, label, field));
  }
  swept.addEventListener("input", () => chooseSweep(swept.value));
  chooseSweep(address.get("sweep") ?? "");
}

export function chosenKnobs() {
  /** @param {HTMLInputElement} field */
  const isSet = ({ type, name, value, disabled }) =>
    type === "text" && !disabled && value.trim() && !(known.get(name)?.is_rule && value === known.get(name)?.default);
  const fields = inputsIn(byId("sizes")).filter(isSet);
  return {
    settings: Object.fromEntries(fields.map(({ name, value }) => [name, value.trim()])),
    sweep: swept.value ? `${swept.value}=${values.value.trim()}` : null,
  };
}
