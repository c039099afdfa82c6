// What this tab needs to pick its game up again, after a reload or on a new connection.

import { addressParameters, showInAddress } from "../common/address.js";
import { keep, PAINTING, recall, SAVE, TAB } from "../common/storage.js";
import { showProblem } from "./banners.js";
import { state } from "./store.js";

/** @import {Command, Settings} from "./protocol.js" */

const DEFAULT_SPEED = 20;

/** The address in a form that does not depend on order or letter case. */
function currentAddress() {
  const parameters = addressParameters();
  parameters.sort();
  return parameters.toString();
}

/** @param {Settings} settings */
export function parametersOf({ model, world, seed, gate, gate_chosen, speed, frozen, board }) {
  const parameters = new URLSearchParams({ model, world, seed: String(seed) });
  if (gate_chosen) parameters.set("gate", gate ? "on" : "off");
  if (speed !== DEFAULT_SPEED) parameters.set("speed", String(speed ?? "turbo"));
  if (frozen) parameters.set("frozen", "on");
  if (board) parameters.set("board", board);
  return parameters;
}

const stored = recall(TAB);
// The URL always wins: any other address starts afresh.
const resumes = stored?.address === currentAddress() && typeof stored.query === "string";

export const autosave = {
  /** The newest settings. The address bar follows a moment later. @type {string} */
  query: resumes ? stored.query : location.search.slice(1),
  /** @type {object | null} */
  save: resumes ? recall(SAVE) : null,
  /** @type {Command[]} */
  edits: resumes && Array.isArray(stored.edits) ? stored.edits.filter(isCommand) : [],
};
let warned = false;

/** @param {any} edit */
function isCommand(edit) {
  return typeof edit?.type === "string" && (edit.type !== "paint" || Array.isArray(edit.cells));
}

/** @param {import("../common/storage.js").Place} place @param {unknown} value */
function keepOrWarn(place, value) {
  if (keep(place, value) || warned) return;
  warned = true;
  showProblem("Browser storage is full or off, so a reload keeps your painting but not the learning. Use Save.");
}

export function rememberTab() {
  keepOrWarn(TAB, { address: currentAddress(), query: autosave.query, edits: state.unconfirmed });
}

/** @param {Settings} settings */
export function rememberSettings(settings) {
  if (settings.board && settings.board !== state.settings?.board) keepOrWarn(PAINTING, settings.board);
  const parameters = parametersOf(settings);
  autosave.query = parameters.toString();
  showInAddress(parameters, rememberTab);
}

/** @param {object | null} save */
export function rememberSave(save) {
  autosave.save = save;
  keepOrWarn(SAVE, save);
}

if (!resumes) keep(SAVE, null);
