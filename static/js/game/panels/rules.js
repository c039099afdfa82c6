// Writes the server's numbers into the page's prose, wherever an element has `data-rule`.

import { all } from "../../common/dom.js";
import { state, watch } from "../store.js";

function showRules() {
  /** @type {Record<string, unknown>} */
  const numbers = { ...state.settings?.values, ...state.rules };
  for (const blank of all("[data-rule]")) blank.textContent = String(numbers[blank.dataset.rule ?? ""] ?? "…");
}

export const mountRules = () => watch(() => [state.rules, state.settings], showRules);
