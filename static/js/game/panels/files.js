// Share, Save and Open.

import { all, byId, copyFrom, setText } from "../../common/dom.js";
import { ask, messageOf } from "../../common/requests.js";
import { lastPainting } from "../../common/storage.js";
import { autosave } from "../net/autosave.js";
import { edit, send } from "../net/connection.js";
import { aboutShownBoard, shownRound } from "../shown.js";
import { state } from "../store.js";
import { showOffer, showProblem } from "./banners.js";

async function share() {
  if (!state.settings) return;
  const field = byId("link", HTMLInputElement);
  const { address, departure, board, rival } = state.settings;
  const parameters = new URLSearchParams(address);
  if (departure) parameters.delete("frozen"); // Frozen with nothing learned, it could only wander.
  field.value = new URL(`?${parameters}`, location.href).href;
  const held = `The link holds the ${rival ? "two models" : "model"}, settings${board ? ", painting" : ""} and seed`;
  setText(
    "share-gives",
    departure
      ? `${held} as they are now, and starts a new run from episode 0. That may differ from this run, because ${departure}.`
      : `${held}, so it replays this run from its start.`,
  );
  setText("copied", "Copy the link above.");
  byId("share-dialog", HTMLDialogElement).showModal();
  if (await copyFrom(field)) setText("copied", "Copied to your clipboard.");
}

/** @param {string | undefined} what */
function exportFile(what) {
  if (state.link === "live") send({ type: "export", what, ...aboutShownBoard() });
  else showProblem("The server makes the file, so try again once the page has reconnected.");
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    if (shownRound()) throw new Error("Leave the round first.");
    const limit = state.rules?.max_file_kib ?? Infinity;
    if (file.size > limit * 1024) throw new Error(`The file is larger than the limit of ${limit} KiB.`);
    edit(await ask("read-file", file));
  } catch (error) {
    showProblem(`Cannot open ${file.name}. ${messageOf(error)}`);
  }
}

function acceptDrops() {
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    openFile(event.dataTransfer?.files[0]);
  });
}

function offerLastPainting() {
  const board = lastPainting();
  if (!board || new URLSearchParams(autosave.query.toLowerCase()).has("board") || autosave.edits.length) return;
  showOffer("You have a painting from last time.", "Use it", () => edit({ type: "open_board", board }));
}

export function mountFiles() {
  const picker = byId("file", HTMLInputElement);
  byId("share").addEventListener("click", share);
  byId("save").addEventListener("click", () => exportFile("save"));
  for (const button of all("[data-export]")) button.addEventListener("click", () => exportFile(button.dataset.export));
  byId("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    await openFile(picker.files?.[0]);
    picker.value = ""; // So that the same file can be opened again.
  });
  acceptDrops();
  offerLastPainting();
}
