// The lab's fields: sliders paired with numbers, and all of them kept in the address.

import { addressParameters, showInAddress } from "../common/address.js";
import { all, inputsIn, setText } from "../common/dom.js";

/** @typedef {Record<string, string>} Values */

/** The address's parameters, as they now stand. */
export const settings = addressParameters();

/** @param {Record<string, string | number | null>} changes A null takes a parameter out. */
export function remember(changes) {
  for (const [name, value] of Object.entries(changes)) {
    settings.delete(name);
    if (value !== null) settings.set(name, String(value));
  }
  showInAddress(settings);
}

export function refuseUnknownParameters() {
  const named = all("main [name]").map((field) => field.getAttribute("name"));
  const known = new Set(["preset", "policies", ...named, "band", "rates", "shuffle", "lesson"]);
  const unknown = [...settings.keys()].filter((name) => !known.has(name));
  if (!unknown.length) return;
  setText("address-problem", `This page has no setting "${unknown[0].slice(0, 40)}"; it has ${[...known].join(", ")}.`);
  remember(Object.fromEntries(unknown.map((name) => [name, null])));
}

/** A form whose controls are drawn from `values`, which the address follows. A number may go beyond its slider. */
export class AddressedForm {
  /**
   * @param {HTMLFormElement} form @param {(values: Values) => void} onChange
   * @param {Values} [others] The defaults of values that have no named control.
   */
  constructor(form, onChange, others = {}) {
    this.form = form;
    this.onChange = onChange;
    this.fields = /** @type {HTMLInputElement[]} */ (all("[name]", form));
    const unchosen = (/** @type {HTMLInputElement} */ field) => field.type === "radio" && !field.defaultChecked;
    const defaults = this.fields.filter((field) => !unchosen(field)).map((field) => [field.name, field.defaultValue]);
    /** @type {Values} */
    this.defaults = { ...others, ...Object.fromEntries(defaults) };
    this.values = this.defaults;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      const edited = /** @type {HTMLInputElement} */ (target);
      const { name } = edited.type === "range" ? inputsIn(/** @type {Element} */ (edited.parentElement))[1] : edited;
      if (name) this.change({ [name]: edited.value });
    });
  }

  /** The address's own text goes to the server, so that a bad value is named rather than dropped.
   * @param {Values} [base] For what the address leaves out. */
  start(base = {}) {
    const names = Object.keys(this.defaults);
    this.#show(
      Object.fromEntries(names.map((name) => [name, settings.get(name) ?? base[name] ?? this.defaults[name]])),
    );
  }

  /** @param {Values} changes */
  change(changes) {
    const values = { ...this.values, ...changes };
    const unusual = Object.entries(values).map(([name, value]) => [name, value === this.defaults[name] ? null : value]);
    remember(Object.fromEntries(unusual));
    this.#show(values);
  }

  /** @param {Values} values */
  #show(values) {
    this.values = values;
    for (const field of this.fields) {
      if (field.type === "radio") field.checked = field.value === values[field.name];
      else if (field.value !== values[field.name]) field.value = values[field.name];
    }
    for (const [slider, number] of all(".dial", this.form).map(inputsIn)) slider.value = number.value;
    this.onChange(values);
  }
}
