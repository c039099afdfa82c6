// The control for one row of the table of settings.

import { html } from "../../common/dom.js";

/** @import {Setting, Value} from "../net/protocol.js" */
/** @typedef {{element: HTMLElement, show: (value: Value) => void}} Knob */
/** @typedef {(value: Value) => void} OnChange */
/** @typedef {{input: HTMLInputElement, show: (value: Value) => void}} Part */

const STOPS = 100;

/** The number that a slider's stop stands for, and the reverse. @param {Setting} setting */
function scaleOf({ low, high, logarithmic, kind }) {
  const [warp, unwarp] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  const [from, span] = [warp(Number(low)), warp(Number(high)) - warp(Number(low))];
  const tidy = (/** @type {number} */ value) =>
    kind === "whole" ? Math.round(value) : Number(value.toPrecision(logarithmic ? 2 : 3));
  return {
    valueAt: (/** @type {number} */ stop) =>
      Math.max(Number(low), Math.min(tidy(unwarp(from + (span * stop) / STOPS)), Number(high))),
    stopOf: (/** @type {number} */ value) => (STOPS * (warp(value) - from)) / span,
  };
}

/** @param {Setting} setting @param {OnChange} onChange @returns {Part} */
function sliderFor(setting, onChange) {
  const { valueAt, stopOf } = scaleOf(setting);
  const input = html("input", { type: "range", max: STOPS, "aria-label": `${setting.label}, slider` });
  input.addEventListener("input", () => onChange(valueAt(input.valueAsNumber)));
  return {
    input,
    show(value) {
      if (valueAt(input.valueAsNumber) !== value) input.value = String(typeof value === "number" ? stopOf(value) : 0);
      input.ariaValueText = String(value);
      input.classList.toggle("unset", typeof value !== "number");
    },
  };
}

/** Whether half-typed text is already a value. Anything else waits for Enter, and then the server says what is wrong.
 * @param {Setting} setting @param {string} text */
function isComplete({ kind, low, high, words }, text) {
  if (kind !== "number" && kind !== "whole") return false;
  const number = /\d$/.test(text) ? Number(text) : Number.NaN;
  const fits = number >= (low ?? -Infinity) && number <= (high ?? Infinity);
  return words.includes(text) || (fits && (kind === "number" || Number.isInteger(number)));
}

/** @param {Setting} setting @param {OnChange} onChange @returns {Part} */
function fieldFor(setting, onChange) {
  const isNumber = setting.kind === "number" || setting.kind === "whole";
  const input = html("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  if (setting.kind === "names") input.placeholder = "none";
  // A comma is a decimal point, unless it could be parting thousands.
  const typed = () => (isNumber ? input.value.trim().replace(/^(0|\d+(?!,\d{3}$)),(?=\d+$)/, "$1.") : input.value);
  let typing = false;
  input.addEventListener("input", () => {
    typing = true;
    if (isComplete(setting, typed())) onChange(typed());
  });
  input.addEventListener("change", () => onChange(typed()));
  for (const ending of ["change", "blur"]) input.addEventListener(ending, () => (typing = false));
  return {
    input,
    show(value) {
      if (!typing) input.value = String(value);
    },
  };
}

/** @param {(on: boolean) => void} onChange @returns {Part} */
function switchFor(onChange) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, show: (value) => (input.checked = Boolean(value)) };
}

/** A switch for each feature, which is on unless the setting names it.
 * @param {Setting} setting @param {Map<string, string>} labels @param {OnChange} onChange @returns {Knob} */
function featureSwitches({ words }, labels, onChange) {
  const announce = () => onChange(words.filter((_, at) => !switches[at].input.checked).join("+"));
  /** @type {Part[]} */
  const switches = words.map(() => switchFor(announce));
  const rows = words.map((name, at) =>
    html(
      "label",
      { class: "feature", title: name, "data-testid": `feature-${name}` },
      labels.get(name) ?? name,
      switches[at].input,
    ),
  );
  return {
    element: html("div", { class: "features" }, ...rows),
    show(value) {
      for (const [at, name] of words.entries()) switches[at].show(!String(value).split("+").includes(name));
    },
  };
}

/** @param {Setting} setting @param {Map<string, string>} labels Of the features. @param {OnChange} onChange
 * @returns {Knob} */
export function knobFor(setting, labels, onChange) {
  const { name, kind, label, symbol, meaning, low, high } = setting;
  const id = `setting-${name}`;
  const holder = kind === "switch" ? switchFor(onChange) : fieldFor(setting, onChange);
  Object.assign(holder.input, { id }).dataset.testid = id;
  const slider = low !== null && high !== null ? [sliderFor(setting, onChange)] : [];
  const features = kind === "names" ? [featureSwitches(setting, labels, onChange)] : [];
  const words = `${label}: back to the default, ${setting.default === "" ? "none" : setting.default}`;
  const back = html("button", { type: "button", class: "small", title: words, "aria-label": words }, "↺");
  back.addEventListener("click", () => {
    onChange(setting.default);
    (slider[0] ?? holder).input.focus({ preventScroll: true });
  });
  return {
    element: html(
      "div",
      { class: "knob", title: `In an address or a command: ${name}` },
      html("label", { for: id }, ...(symbol ? [html("i", {}, symbol), " "] : []), kind === "names" ? "Without" : label),
      back,
      holder.input,
      ...(meaning ? [html("p", { class: "note" }, meaning)] : []),
      ...slider.map(({ input }) => input),
      ...features.map(({ element }) => element),
    ),
    show(value) {
      for (const part of [holder, ...slider, ...features]) part.show(value);
      back.disabled = String(value) === String(setting.default);
    },
  };
}
