// Problems and offers, at the top of the page.

import { all, byId, html } from "../../common/dom.js";

/** @typedef {"problem" | "lasting-problem" | "offer"} Kind */

/** @param {string} message @param {Kind} kind @param {HTMLElement[]} buttons */
function showBanner(message, kind, ...buttons) {
  dismiss(kind);
  const close = html("button", { type: "button", class: "small", "aria-label": "Dismiss", title: "Dismiss" }, "×");
  const role = kind === "offer" ? "status" : "alert";
  const banner = html(
    "div",
    { class: "banner", role, "data-kind": kind },
    html("span", {}, message),
    ...buttons,
    close,
  );
  for (const button of [...buttons, close]) button.addEventListener("click", () => banner.remove());
  byId("banners").append(banner);
}

/** @param {Kind} kind */
function dismiss(kind) {
  for (const banner of all(`.banner[data-kind=${kind}]`)) banner.remove();
}

/** Once the user does something else, a problem or an offer is out of date. */
export function moveOn() {
  dismiss("problem");
  dismiss("offer");
}

/** @param {string} message @param {boolean} [lasting] Whether it stays true whatever the user does next. */
export const showProblem = (message, lasting) => showBanner(message, lasting ? "lasting-problem" : "problem");

/** @param {string} message @param {string} label @param {() => void} onAccept */
export function showOffer(message, label, onAccept) {
  const button = html("button", { type: "button", class: "small" }, label);
  button.addEventListener("click", onAccept);
  showBanner(message, "offer", button);
}
