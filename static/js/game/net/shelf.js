// The games that this tab has left, whatever replaced them.

import { forget, keep, LEFT_BEHIND, recall, SHELF } from "../../common/storage.js";
import { dispatch, state } from "../store.js";

/** @import {Command, Save} from "./protocol.js" */
/** @typedef {{save: Save, address?: string, query?: string, earlierBoards?: string[], edits?: Command[]}} Kept
 * A game that was left for another address has the rest of its tab's record, so that Back returns to it. */

/** So many trained games are kept, and as many untrained ones, which never push a trained one out. */
const ROOM = 5;

/** @param {Kept} game */
export const isTrained = ({ save }) => save.episodes > 0 || Boolean(save.rival?.episodes);

/** @param {any} game @returns {game is Kept} */
const isKept = (game) => typeof game?.save?.episodes === "number" && typeof game.save.settings?.model === "string";

/** @param {Kept[]} games */
function store(games) {
  const [trained, untrained] = [games.filter(isTrained), games.filter((game) => !isTrained(game))];
  const byWorth = [...trained.slice(0, ROOM), ...untrained.slice(0, ROOM)];
  const worthKeeping = () => games.filter((game) => byWorth.includes(game));
  dispatch("shelfChanged", worthKeeping());
  // Where storage is short, those that do not fit stay within reach until the page is left.
  while (!keep(SHELF, worthKeeping()) && byWorth.length) byWorth.pop();
}

export function loadShelf() {
  const games = [recall(LEFT_BEHIND), recall(SHELF)].flat().filter(isKept);
  forget(LEFT_BEHIND);
  store(games);
}

/** @param {unknown} save */
function without(save) {
  const text = JSON.stringify(save);
  return state.shelf.filter((game) => JSON.stringify(game.save) !== text);
}

/** @param {unknown} save That of a game which is in play again. */
export const unshelve = (save) => store(without(save));

/** @param {unknown} game */
export function shelve(game) {
  if (isKept(game)) store([game, ...without(game.save)]);
}
