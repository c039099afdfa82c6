// The lab's fields: sliders paired with numbers, and all of them kept in the address.

import { addressParameters, showInAddress } from "../common/address.js";
import { all, inputsIn } from "../common/dom.js";

/** The address's parameters, as they now stand. */
export const settings = addressParameters();

/** @param {Record<string, string | number>} changes */
export function remember(changes) {
  for (const [name, value] of Object.entries(changes)) settings.set(name, String(value));
  showInAddress(settings);
}

export const randomSeed = () => Math.floor(Math.random() * 100_000);

/**
 * Fills a form from the address, and calls `onChange` with its values now and at every change.
 * A typed number may go beyond its slider.
 * @param {HTMLFormElement} form @param {(values: Record<string, string | number>) => void} onChange
 */
export function followForm(form, onChange) {
  const fields = inputsIn(form).filter(({ name }) => name);
  // The address's own text goes to the server first, so that a bad value is named rather than dropped.
  const values = Object.fromEntries(new FormData(form));
  for (const field of fields) {
    const wanted = settings.get(field.name);
    if (wanted === null) continue;
    values[field.name] = wanted;
    if (field.type === "radio") field.checked ||= field.value === wanted;
    else field.value = wanted;
  }
  for (const dial of all(".dial", form)) {
    const [slider, number] = inputsIn(dial);
    slider.value = number.value;
    slider.addEventListener("input", () => (number.value = slider.value));
    number.addEventListener("input", () => (slider.value = number.value));
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    const current = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    remember(current);
    onChange(current);
  });
  onChange(/** @type {Record<string, string>} */ (values));
}
