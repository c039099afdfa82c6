// A strip of tabs: one tab stop, with the arrow keys moving between them.

import { all, byId } from "./dom.js";

/** Each tab in `strip` names its panel in `aria-controls`.
 * @param {HTMLElement} strip @param {(panel: string) => void} onPick */
export function onTab(strip, onPick) {
  for (const tab of all("[role=tab]", strip)) {
    tab.addEventListener("click", () => onPick(tab.getAttribute("aria-controls") ?? ""));
    tab.addEventListener("keydown", (event) => {
      const tabs = all("[role=tab]:not([hidden])", strip);
      const index = tabs.indexOf(tab);
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const next = tabs.at(to % tabs.length);
      next?.focus();
      next?.click();
    });
  }
}

/** @param {HTMLElement} strip @param {string} panel */
export function showTab(strip, panel) {
  for (const tab of all("[role=tab]", strip)) {
    const own = tab.getAttribute("aria-controls") ?? "";
    tab.ariaSelected = String(own === panel);
    tab.tabIndex = own === panel ? 0 : -1;
    byId(own).hidden = own !== panel;
  }
}
