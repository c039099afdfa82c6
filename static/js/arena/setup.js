// The arena's form, as a request for the server and as the page's address.

import { all, byId, inputsIn } from "../common/dom.js";
import { chosenPlayers, enterPlayers, offerPlayers } from "./players.js";
import { chosenWorlds, offerWorlds } from "./worlds.js";

/** @typedef {{players: string[], worlds: string[], painting: string | null, [number: string]: unknown}} Match */

const numbers = inputsIn(byId("setup")).filter(({ type }) => type === "number");
const PARAMETERS = ["players", "worlds", ...numbers.map(({ name }) => name), "board"];

/**
 * Every control is set from the address, since a browser may have restored other values.
 * @param {import("./players.js").Player[]} players @param {URLSearchParams} address @param {() => void} onChange
 * @returns {Promise<{problem: string, notice: string}>} What stops the address from being played, and what does not.
 */
export async function buildSetup(players, address, onChange) {
  offerPlayers(players);
  for (const field of numbers) field.value = address.get(field.name) ?? field.defaultValue;
  const { problem = "", notice = "" } = offerWorlds(address, onChange);
  const refusal = await enterPlayers(address.get("players") || (all("[data-players]")[0].dataset.players ?? ""));
  const unknown = [...address.keys()].find((name) => !PARAMETERS.includes(name));
  const ignored = unknown ? `The arena has no parameter “${unknown}”; it has ${PARAMETERS.join(", ")}.` : "";
  return {
    problem: refusal ? `In the address: ${refusal.replace(/^[A-Z][a-z]+\b/, (word) => word.toLowerCase())}` : problem,
    notice: `${notice} ${ignored}`.trim(),
  };
}

/** @returns {Match} */
export const readSetup = () => ({
  players: chosenPlayers(),
  ...chosenWorlds(),
  ...Object.fromEntries(numbers.map((field) => [field.name, field.valueAsNumber])),
});

/** @param {Match} match */
export function addressOf({ painting, ...match }) {
  const named = { ...match, ...(painting && { worlds: [...match.worlds, "painting"], board: painting }) };
  return new URLSearchParams(Object.entries(named).map(([name, value]) => [name, String(value)]));
}
