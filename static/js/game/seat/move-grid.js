// A button for each of a model's moves, a row for each kind: the action bars, and the pad in a round.

import { html } from "../../common/dom.js";
import { ARROWS } from "../board/grid.js";
import { kindName, moveName } from "../net/protocol.js";

/** @import {Move} from "../net/protocol.js" */
/** @typedef {{onPick?: (action: number) => void, onAim?: (action: number | null) => void}} Listeners */

const COLUMNS = 8;

/**
 * Pointing at a button, or focusing it, aims at its move. The grid is one tab stop.
 * @param {HTMLElement} box @param {Move[]} moves
 * @param {(move: Move, action: number) => HTMLElement} faceOf @param {Listeners} [listeners]
 */
export function buildMoveGrid(box, moves, faceOf, { onPick, onAim } = {}) {
  const buttons = moves.map((move, action) => {
    const attributes = { type: "button", class: "move", tabindex: action ? -1 : 0, "aria-label": moveName(move) };
    const button = html("button", attributes, faceOf(move, action));
    button.addEventListener("click", () => onPick?.(action));
    button.addEventListener("pointerenter", () => onAim?.(action));
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
      onAim?.(action);
    });
    for (const leaving of ["pointerleave", "blur"]) button.addEventListener(leaving, () => onAim?.(null));
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const column = (action + arrow[0] + COLUMNS) % COLUMNS;
      buttons[action - (action % COLUMNS) + arrow[1] * COLUMNS + column]?.focus();
    });
    return button;
  });
  const rows = Array.from({ length: moves.length / COLUMNS }, (_, row) => {
    const { kind } = moves[row * COLUMNS];
    const name = html("span", {}, kindName(kind));
    return html(
      "div",
      { class: "move-row", "data-kind": kind },
      name,
      ...buttons.slice(row * COLUMNS, (row + 1) * COLUMNS),
    );
  });
  const headings = moves.slice(0, COLUMNS).map(({ heading }) => html("span", {}, heading));
  box.replaceChildren(html("div", { class: "move-row", "aria-hidden": "true" }, html("span"), ...headings), ...rows);
  return buttons;
}
