// What this tab needs to pick its game up again, after a reload or on a new connection.

import { addressParameters, showInAddress } from "../../common/address.js";
import { forget, keep, lastPainting, PAINTING, recall, SAVE, TAB } from "../../common/storage.js";
import { showOffer, showProblem } from "../panels/banners.js";
import { state } from "../store.js";
import { isTrained, loadShelf, shelve, unshelve } from "./shelf.js";

/** @import {Command, Replaced, Save, Settings} from "./protocol.js" */

/** The address in a form that does not depend on order or letter case. */
function currentAddress() {
  const parameters = addressParameters();
  parameters.sort();
  return parameters.toString();
}

const listOf = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : []);

/** The stored game for this address. The URL always wins, so any other starts afresh; but Back still works.
 * @param {boolean} reloaded A reload can set off just before the address bar catches up, and so arrive at the one before. */
function claimStoredGame(reloaded) {
  loadShelf();
  const current = { ...recall(TAB), save: recall(SAVE) };
  const isOwn = (/** @type {any} */ game) =>
    typeof game.query === "string" && (game.address === currentAddress() || (reloaded && game === current));
  const own = [current, ...state.shelf].find(isOwn);
  if (own !== current) {
    const { save = null, ...tab } = own ?? { address: currentAddress(), query: location.search.slice(1) };
    keep(TAB, tab);
    keep(SAVE, save);
    unshelve(save);
    shelve(current);
  }
  return {
    isNew: !own,
    /** The newest settings. The address bar follows a moment later. @type {string} */
    query: own?.query ?? location.search.slice(1),
    /** @type {Save | null} */
    save: own?.save ?? null,
    /** @type {Command[]} */
    edits: listOf(own?.edits).filter(isCommand),
    /** What Undo can bring back. @type {string[]} */
    earlierBoards: listOf(own?.earlierBoards),
  };
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
export const autosave = claimStoredGame(arrival?.type === "reload");
// Back may bring this page out of the browser's cache, while the tab's storage holds the game that came after it.
addEventListener("pageshow", ({ persisted }) => persisted && Object.assign(autosave, claimStoredGame(false)));

let warned = false;

/** @param {any} edit */
function isCommand(edit) {
  return typeof edit?.type === "string" && (edit.type !== "paint" || Array.isArray(edit.cells));
}

/** @param {import("../../common/storage.js").Place} place @param {unknown} value */
function keepOrWarn(place, value) {
  if (keep(place, value)) return;
  if (place === TAB) forget(TAB); // Stale settings would overrule the address, which has the newer painting.
  if (warned) return;
  warned = true;
  showProblem("Browser storage is full or off, so a reload keeps your painting but not the learning. Use Save.", true);
}

export function rememberTab() {
  const { query, earlierBoards } = autosave;
  keepOrWarn(TAB, { address: currentAddress(), query, earlierBoards, edits: state.unconfirmed });
}

/** @param {Settings} settings */
export function rememberSettings(settings) {
  // A board that only came with a link must not replace the user's own.
  const painted = state.settings ? settings.board !== state.settings.board : !lastPainting();
  if (settings.board && painted) keepOrWarn(PAINTING, settings.board);
  const parameters = new URLSearchParams(settings.address);
  autosave.query = parameters.toString();
  showInAddress(parameters, rememberTab);
}

/** @param {Save} save */
export function rememberSave(save) {
  autosave.save = save;
  keepOrWarn(SAVE, save);
}

/** Shelves the game that the server has replaced, and returns it if it had been trained. @param {Replaced} message */
export function rememberReplaced({ applied, save }) {
  const cause = state.unconfirmed.find(({ id }) => id === applied);
  if (cause?.save) unshelve(cause.save);
  const last = save ?? autosave.save;
  autosave.save = null;
  if (!last || !isTrained({ save: last })) return null;
  shelve({ save: last });
  return last;
}

/** After a bad address, the way back to the game that it replaced. */
export function offerGameLeftBehind() {
  const [game] = state.shelf;
  if (!autosave.isNew || !game?.address || !(isTrained(game) || game.save.painting)) return;
  showOffer("Your earlier game is safe.", "Back to it", () => location.assign(`?${game.address}`));
}
