// The rules' numbers, in the page's prose.

import { showRules } from "../../common/dom.js";
import { state, watch } from "../store.js";

export const mountRules = () =>
  watch(
    () => [state.rules, state.settings],
    () => showRules({ ...state.settings?.values, ...state.rules }),
  );
