// Problems and offers, which stay at the top of the page until they are dismissed.

import { all, byId, html } from "../common/dom.js";

/** @param {string} message @param {"alert" | "status"} role @param {HTMLElement[]} buttons */
function showBanner(message, role, ...buttons) {
  dismiss(role);
  const close = html("button", { type: "button", class: "small", "aria-label": "Dismiss", title: "Dismiss" }, "×");
  const banner = html("div", { class: "banner", role }, html("span", {}, message), ...buttons, close);
  for (const button of [...buttons, close]) button.addEventListener("click", () => banner.remove());
  byId("banners").append(banner);
}

/** @param {"alert" | "status"} role */
export function dismiss(role) {
  for (const banner of all(`.banner[role=${role}]`)) banner.remove();
}

/** @param {string} message */
export const showProblem = (message) => showBanner(message, "alert");

/** @param {string} message @param {string} label @param {() => void} onAccept */
export function showOffer(message, label, onAccept) {
  const button = html("button", { type: "button", class: "small" }, label);
  button.addEventListener("click", onAccept);
  showBanner(message, "status", button);
}
