// Writes the server's numbers into the page's prose, wherever an element has `data-rule`.

import { all } from "../../common/dom.js";
import { state, watch } from "../store.js";

function showRules() {
  for (const blank of all("[data-rule]")) {
    blank.textContent = String(state.rules?.[/** @type {"max_ticks"} */ (blank.dataset.rule)] ?? "…");
  }
}

export const mountRules = () => watch(() => [state.rules], showRules);
