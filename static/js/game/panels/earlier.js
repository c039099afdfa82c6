// Earlier games: the trained ones on the shelf, each with a way back.

import { byId, html } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { edit } from "../net/connection.js";
import { isTrained } from "../net/shelf.js";
import { isRunning } from "../shown.js";
import { state, watch } from "../store.js";
import { dismiss } from "./banners.js";

/** @import {Save, Setting} from "../net/protocol.js" */

/** @param {Save} save @param {Setting[]} table */
const tunedIn = ({ settings }, table) =>
  table
    .filter((row) => (settings[row.name] ?? row.default) !== row.default)
    .map(({ name, symbol }) => `${symbol || name} ${settings[name]}`);

/** @param {Save} save */
function playerOf(save) {
  const model = state.rules?.models.find(({ name }) => name === save.settings.model);
  const remarks = [...(save.settings.gate === false ? ["gate off"] : []), ...tunedIn(save, model?.settings ?? [])];
  return (model?.label ?? save.settings.model) + (remarks.length ? ` (${remarks.join(", ")})` : "");
}

/** @param {Save} save */
function rowOf(save) {
  const players = playerOf(save) + (save.rival ? ` against ${playerOf(save.rival)}` : "");
  const facts = [counted(save.episodes, "episode"), `seed ${save.seed}`, `${save.settings.world} world`];
  const details = [...facts, ...tunedIn(save, state.rules?.rules ?? [])].join(" · ");
  const button = html("button", { type: "submit", title: `${players}, ${details}` }, "Bring back");
  button.addEventListener("click", () => edit({ type: "open_save", save }));
  return html("li", {}, html("b", {}, players), html("span", { class: "note" }, details), button);
}

function listGames() {
  const games = state.shelf.filter(isTrained);
  byId("earlier").hidden = !games.length;
  byId("earlier-games").replaceChildren(...games.map(({ save }) => rowOf(save)));
}

export function mountEarlier() {
  byId("earlier").addEventListener("click", () => byId("earlier-dialog", HTMLDialogElement).showModal());
  watch(() => [state.shelf, state.rules], listGames);
  watch(
    () => [isRunning()],
    () => isRunning() && dismiss("kept"),
  );
}
