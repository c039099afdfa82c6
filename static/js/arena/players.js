// Who plays: the players on offer, any others entered by their text, and the one that the rest are compared with.

import { byId, html, inputsIn, setText } from "../common/dom.js";
import { ask, messageOf } from "../common/requests.js";
import { learnKnobs, offerSweeps } from "./knobs.js";

/** @typedef {{name: string, label: string, summary?: string, textbook?: boolean,
 *   knobs: import("./knobs.js").Knob[]}} Player */

const reference = byId("reference", HTMLSelectElement);
const typed = byId("tuned-text", HTMLInputElement);
/** @type {Map<string, Player>} By name. */
const players = new Map();
/** @type {string[]} The first is the reference. */
let chosen = [];

export const chosenPlayers = () => chosen;

/** @param {string[]} names */
export function choosePlayers(names) {
  chosen = [...new Set(names)];
  for (const box of inputsIn(byId("entrants"))) box.checked = chosen.includes(box.value);
  reference.replaceChildren(...chosen.map((value) => html("option", { value }, players.get(value)?.label ?? value)));
  offerSweeps(chosen.flatMap((name) => players.get(name)?.knobs ?? []));
  byId("learners", HTMLDetailsElement).open ||= chosen.some((name) => players.get(name)?.textbook);
}

/** @param {Player} player @param {string} words */
function checkboxFor(player, words) {
  const { name, label, summary } = player;
  players.set(name, player);
  learnKnobs(player.knobs);
  const box = html("input", { type: "checkbox", value: name, "aria-label": summary && label });
  box.addEventListener("change", () =>
    choosePlayers(box.checked ? [...chosen, name] : chosen.filter((one) => one !== name)),
  );
  return html("label", { class: "check", title: summary }, box, words);
}

/** In an address a + arrives as a space, which between features must be put back. @param {string} text */
const playersIn = (text) =>
  text.replace(/without=[^:,]*/gi, (features) => features.trim().replace(/\s+/g, "+")).match(/[^\s,]+/g) ?? [];

/**
 * Chooses the players in a text, as `--players` takes it, after those already chosen. The server judges each.
 * @param {string} text @returns {Promise<string>} Why one of them was refused, or nothing.
 */
export async function enterPlayers(text) {
  let refusal = "";
  for (const name of playersIn(text)) {
    try {
      /** @type {Player} */
      const player = players.get(name) ?? (await ask("player", { text: name }));
      if (!players.has(player.name)) byId("tuned").append(checkboxFor(player, player.name));
      choosePlayers([...chosen, player.name]);
    } catch (error) {
      refusal ||= messageOf(error);
    }
  }
  return refusal;
}

/** Enters what is in the text field, and says whether all of it was taken. */
export async function enterTypedPlayers() {
  const refusal = await enterPlayers(typed.value);
  setText("tuned-problem", refusal);
  if (refusal) typed.focus();
  else typed.value = "";
  return !refusal;
}

/** A player with variants, such as `mob` with `mob:off`, shares a row with them. @param {Player[]} offered */
export function offerPlayers(offered) {
  for (const player of offered.filter(({ name }) => !name.includes(":"))) {
    const variants = offered
      .filter(({ name }) => name.startsWith(`${player.name}:`))
      .map((variant) => checkboxFor(variant, /\((.*)\)/.exec(variant.label)?.[1] ?? variant.label));
    const own = checkboxFor(player, player.label);
    if (variants.length) byId("models").append(html("div", {}, own, ...variants));
    else byId(player.textbook ? "textbook" : "others").append(own);
  }
  reference.addEventListener("change", () => choosePlayers([reference.value, ...chosen]));
}
