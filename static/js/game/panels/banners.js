// Problems and offers, at the top of the page.

import { all, byId, html } from "../../common/dom.js";

/** @typedef {"problem" | "lasting-problem" | "offer" | "kept" | "divergence-problem"} Kind */

/** @param {string} message @param {Kind} kind @param {HTMLElement[]} buttons */
export function showBanner(message, kind, ...buttons) {
  dismiss(kind);
  const close = html("button", { type: "button", class: "small", "aria-label": "Dismiss", title: "Dismiss" }, "×");
  const role = kind.endsWith("problem") ? "alert" : "status";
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
export function dismiss(kind) {
  for (const banner of all(`.banner[data-kind=${kind}]`)) banner.remove();
}

/** Once the user does something else, a problem or an offer is out of date. */
export function moveOn() {
  dismiss("problem");
  dismiss("offer");
}

/** @param {string} message @param {boolean} [lasting] Whether it stays true whatever the user does next. */
export const showProblem = (message, lasting) => showBanner(message, lasting ? "lasting-problem" : "problem");

/** @param {Kind} kind @returns {(message: string, label: string, onAccept: () => void) => void} */
const offering = (kind) => (message, label, onAccept) => {
  const button = html("button", { type: "button", class: "small" }, label);
  button.addEventListener("click", onAccept);
  showBanner(message, kind, button);
};

export const showOffer = offering("offer");

/** The way back to a game that was replaced. It outlasts other changes. */
export const showKept = offering("kept");
