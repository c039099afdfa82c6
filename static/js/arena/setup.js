// The arena's form: who plays, where, and for how long.

import { all, byId, html, inputsIn } from "../common/dom.js";
import { lastPainting } from "../common/storage.js";

/** @typedef {{name: string, label: string, summary: string, model: string | null}} Player */

const form = byId("setup", HTMLFormElement);
const reference = byId("reference", HTMLSelectElement);
const numbers = inputsIn(form).filter(({ type }) => type === "number");
const worldBoxes = inputsIn(byId("worlds"));
const playerBoxes = () => [...inputsIn(byId("models")), ...inputsIn(byId("others"))];
const checkedValues = (/** @type {HTMLInputElement[]} */ boxes) =>
  boxes.filter((box) => box.checked).map((box) => box.value);

/** @param {Player} player */
function checkboxFor({ name, label, summary }) {
  const box = html("input", { type: "checkbox", value: name, "aria-label": label });
  return html("label", { class: "check", title: summary }, box, /\((.*)\)/.exec(label)?.[1] ?? label);
}

/** @param {string} preferred */
function offerReferences(preferred) {
  const boxes = playerBoxes().filter((box) => box.checked);
  const optionFor = (/** @type {HTMLInputElement} */ { value, ariaLabel }) =>
    html("option", { value, selected: value === preferred }, ariaLabel ?? value);
  reference.replaceChildren(...boxes.map(optionFor));
}

/** Ticks the named boxes, and returns the names that have none. @param {HTMLInputElement[]} boxes @param {string[]} names */
function tick(boxes, names) {
  for (const box of boxes) box.checked = names.includes(box.value) && !box.disabled;
  return names.filter((name) => !boxes.some((box) => box.value === name && box.checked));
}

/** The first becomes the one that the others are compared with. @param {string[]} names */
export function choosePlayers(names) {
  const unknown = tick(playerBoxes(), names);
  offerReferences(names[0]);
  return unknown;
}

function offerPainting() {
  byId("painting", HTMLInputElement).disabled = !lastPainting();
  byId("no-painting").hidden = Boolean(lastPainting());
}

/**
 * @param {Player[]} players @param {URLSearchParams} address
 * @returns {string | null} A complaint about the address, if any.
 */
export function buildSetup(players, address) {
  const variants = players.filter(({ model }) => model).sort((a, b) => rank(a) - rank(b));
  /** @param {Player} player */
  function rank(player) {
    return players.findIndex(({ name }) => name === player.model);
  }
  byId("models").append(...variants.map(checkboxFor));
  byId("others").append(...players.filter(({ model }) => !model).map(checkboxFor));
  for (const box of playerBoxes()) box.addEventListener("change", () => offerReferences(reference.value));
  offerPainting();
  addEventListener("storage", offerPainting);

  for (const field of numbers) field.value = address.get(field.name) ?? field.value;
  const names = address.get("players") ?? all("[data-players]")[0].dataset.players ?? "";
  const [unknownPlayer] = choosePlayers(names.split(","));
  const [unknownWorld] = tick(
    worldBoxes,
    address.get("worlds")?.replace("random", "scatter").split(",") ?? checkedValues(worldBoxes),
  );
  if (unknownPlayer !== undefined)
    return `The address names an unknown player, “${unknownPlayer}”. Choose from the list.`;
  return unknownWorld === undefined ? null : `The world “${unknownWorld}” is not available here. Choose from the list.`;
}

/** The request for the server, and the same as URL parameters. */
export function readSetup() {
  const players = [...new Set([reference.value, ...checkedValues(playerBoxes())])].filter(Boolean);
  const worlds = checkedValues(worldBoxes);
  const request = {
    players,
    worlds: worlds.filter((world) => world !== "painting"),
    painting: worlds.includes("painting") ? lastPainting() : null,
    ...Object.fromEntries(numbers.map((field) => [field.name, field.valueAsNumber])),
  };
  const typed = numbers.map((field) => [field.name, field.value]);
  return { request, address: new URLSearchParams([["players", players.join()], ["worlds", worlds.join()], ...typed]) };
}
