// Where they play: kinds of world, and a painting, which is the link's or else this browser's latest.

import { byId, html, inputsIn, setText } from "../common/dom.js";
import { lastPainting } from "../common/storage.js";

const paintingBox = byId("painting", HTMLInputElement);
/** @type {string | null} A board that came in the address and is not this browser's own. */
let linkedBoard = null;

const board = () => linkedBoard ?? lastPainting();

function offerPainting() {
  paintingBox.disabled = !board();
  paintingBox.checked &&= !paintingBox.disabled;
  setText("painting-name", linkedBoard ? "the link's painting" : "my painting");
  byId("no-painting").hidden = Boolean(board());
  byId("own-painting").hidden = !linkedBoard || !lastPainting();
}

/** A world that has no box gets one, and the server judges it. @param {string[]} names */
function chooseWorlds(names) {
  const offered = inputsIn(byId("worlds")).map(({ value }) => value);
  for (const value of new Set(names.filter((name) => !offered.includes(name))))
    paintingBox.parentElement?.before(
      html("label", { class: "check" }, html("input", { type: "checkbox", value }), value),
    );
  for (const box of inputsIn(byId("worlds"))) box.checked = names.includes(box.value);
}

/**
 * @param {URLSearchParams} address @param {() => void} onChange For changes that raise no event in the form.
 * @returns {{problem?: string, notice?: string}}
 */
export function offerWorlds(address, onChange) {
  const packed = address.get("board") || null;
  const usual = inputsIn(byId("worlds")).flatMap((box) => (box.defaultChecked && !packed ? [box.value] : []));
  const named =
    address
      .get("worlds")
      ?.replace(/\brandom\b/, "scatter")
      .match(/[^\s,]+/g) ?? usual;
  linkedBoard = packed === lastPainting() ? null : packed;
  chooseWorlds(packed ? [...named, "painting"] : named);
  const boardIsMissing = paintingBox.checked && !packed;
  const refresh = () => {
    offerPainting();
    onChange();
  };
  offerPainting();
  addEventListener("storage", refresh);
  byId("own-painting").addEventListener("click", () => {
    linkedBoard = null;
    paintingBox.checked = true;
    paintingBox.focus();
    refresh();
  });
  if (!boardIsMissing) return {};
  const lack = "The address asks for a painting but does not hold one";
  return board() ? { notice: `${lack}, so your own is played.` } : { problem: `${lack}. Ask for the link again.` };
}

export function chosenWorlds() {
  const boxes = inputsIn(byId("worlds")).filter((box) => box.checked && box !== paintingBox);
  return { worlds: boxes.map(({ value }) => value), painting: paintingBox.checked ? board() : null };
}
