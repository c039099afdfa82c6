// What this tab needs to pick its game up again, after a reload or on a new connection.

import { addressParameters, showInAddress } from "../../common/address.js";
import { forget, keep, LEFT_BEHIND, lastPainting, PAINTING, recall, SAVE, TAB } from "../../common/storage.js";
import { showOffer, showProblem } from "../panels/banners.js";
import { state } from "../store.js";

/** @import {Command, Settings} from "./protocol.js" */

/** The address in a form that does not depend on order or letter case. */
function currentAddress() {
  const parameters = addressParameters();
  parameters.sort();
  return parameters.toString();
}

/** The stored game for this address. The URL always wins, so any other starts afresh; but Back still works. */
function claimStoredGame() {
  const [current, leftBehind] = [{ ...recall(TAB), save: recall(SAVE) }, recall(LEFT_BEHIND)];
  // A reload can set off just before the address bar catches up, and so arrive at the address before.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const reloaded = arrival?.type === "reload" ? current : null;
  const isOwn = (/** @type {any} */ game) =>
    typeof game?.query === "string" && (game.address === currentAddress() || game === reloaded);
  const own = [current, leftBehind].find(isOwn);
  if (own !== current) {
    if (own || current.save?.episodes || current.save?.painting) keep(LEFT_BEHIND, current);
    const { save = null, ...tab } = own ?? { address: currentAddress(), query: location.search.slice(1) };
    keep(TAB, tab);
    keep(SAVE, save);
  }
  return own;
}

const stored = claimStoredGame();
const listOf = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : []);

export const autosave = {
  /** The newest settings. The address bar follows a moment later. @type {string} */
  query: stored?.query ?? location.search.slice(1),
  /** @type {{episodes: number} | null} */
  save: stored?.save ?? null,
  /** @type {Command[]} */
  edits: listOf(stored?.edits).filter(isCommand),
  /** What Undo can bring back. @type {string[]} */
  earlierBoards: listOf(stored?.earlierBoards),
};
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

/** @param {{episodes: number}} save */
export function rememberSave(save) {
  autosave.save = save;
  keepOrWarn(SAVE, save);
}

/** After a bad address, the way back to the game that it replaced. */
export function offerGameLeftBehind() {
  const game = recall(LEFT_BEHIND);
  if (stored || !game?.save) return;
  showOffer("Your earlier game is safe.", "Back to it", () => location.assign(`?${game.address}`));
}
