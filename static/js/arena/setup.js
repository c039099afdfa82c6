// The arena's form, as a request for the server and as the page's address.

import { all, byId, inputsIn } from "../common/dom.js";
import { buildKnobs, chosenKnobs, knobNames } from "./knobs.js";
import { chosenPlayers, enterPlayers, offerPlayers } from "./players.js";
import { chosenWorlds, offerWorlds } from "./worlds.js";

/** @typedef {{players: string[], worlds: string[], painting: string | null, sweep: string | null,
 *   settings: Record<string, string>, [number: string]: unknown}} Match */

const numbers = inputsIn(byId("setup")).filter(({ type }) => type === "number");
const PARAMETERS = ["players", "worlds", ...numbers.map(({ name }) => name), "board", "sweep"];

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
  buildKnobs(address);
  const known = [...PARAMETERS, ...knobNames()];
  const unknown = [...address.keys()].find((name) => !known.includes(name));
  const ignored = unknown ? `The arena has no parameter “${unknown}”; it has ${known.join(", ")}.` : "";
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
  ...chosenKnobs(),
});

/** @param {Match} match */
export function addressOf({ painting, settings, sweep, ...match }) {
  const board = painting && { worlds: [...match.worlds, "painting"], board: painting };
  const named = { ...match, ...settings, ...(sweep && { sweep }), ...board };
  return new URLSearchParams(Object.entries(named).map(([name, value]) => [name, String(value)]));
}
