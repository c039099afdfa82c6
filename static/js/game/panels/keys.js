// Keys that work anywhere on the page.

import { byId } from "../../common/dom.js";
import { edit, send } from "../net/connection.js";
import { shownRound } from "../shown.js";
import { togglePlay } from "./controls.js";

/** A control that was clicked rather than tabbed to. Space should start the game, not click it again.
 * @type {EventTarget | null} */
let clicked = null;

/** @param {KeyboardEvent} event */
function isSpaceForTheGame({ key, target }) {
  if (key !== " " || !(target instanceof Element) || target.closest("dialog, select, [type=text]")) return false;
  return target === clicked || !target.matches("button, [type=checkbox], [type=radio]");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Tab") clicked = null;
  if (event.target instanceof Element && event.target.closest("dialog, [type=text]")) return;
  const shortcut = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (event.key === "?") byId("help-dialog", HTMLDialogElement).showModal();
  else if (shownRound()) {
    if (event.key === "Escape") send({ type: "round_leave" });
    return;
  } else if (isSpaceForTheGame(event)) {
    if (!event.repeat) togglePlay();
  } else if (shortcut === "z" || shortcut === "y") edit({ type: event.shiftKey || shortcut === "y" ? "redo" : "undo" });
  else return;
  event.preventDefault();
}

export function mountKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", (event) => isSpaceForTheGame(event) && !shownRound() && event.preventDefault());
  document.addEventListener("click", (event) => {
    if (event.detail > 0) setTimeout(() => (clicked = document.activeElement));
  });
  byId("help").addEventListener("click", () => byId("help-dialog", HTMLDialogElement).showModal());
}
