// The websocket. It reconnects by itself, resumes from the autosave and repeats any edit that had not arrived.

import { download } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { moveOn, showKept, showProblem } from "../panels/banners.js";
import { shownRound } from "../shown.js";
import { dispatch, state } from "../store.js";
import {
  autosave,
  offerGameLeftBehind,
  rememberReplaced,
  rememberSave,
  rememberSettings,
  rememberTab,
} from "./autosave.js";
import { evenPace } from "./pacing.js";

/** @import {Command, Message, Save} from "./protocol.js" */

const SILENCE_MS = 15_000;
const FRAMES_TO_AN_ACK = 8; // Well within the server's window; acknowledging every frame would only load it.
const RETRY_MS = { first: 250, longest: 2000, full: 5000 };

/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
/** Until the server has applied this command, its frames show a game that has not been resumed yet. */
let resumedId = 0;
let retryMs = RETRY_MS.first;
let silence = 0;
let unacknowledged = 0;
/** A notice comes just ahead of the frame that it describes, and is shown with it. */
let notice = "";
const pace = evenPace(receive, () => state.settings?.speed);

/** @param {Command} command */
function transmit(command) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
}

/** Sends a command that only matters now, such as Start. @param {Command} command */
export function send(command) {
  const numbered = { ...command, id: ++lastId };
  transmit(numbered);
  // Every command gets an answer, so silence means a dead connection that the browser has not noticed.
  if (state.link === "live" && !state.compiling) silence ||= setTimeout(reconnect, SILENCE_MS);
  return numbered;
}

/** Sends a change that must not be lost, and keeps it until the server confirms it. @param {Command} command */
export function edit(command) {
  moveOn();
  dispatch("editSent", send(command));
  rememberTab();
}

/** @param {number} applied */
function confirm(applied) {
  if (state.unconfirmed.every(({ id = 0 }) => id > applied)) return;
  dispatch("editsConfirmed", applied);
  rememberTab();
}

/** Acknowledging only when the browser draws is what spares a hidden tab a backlog. @param {number} seq */
function acknowledge(seq) {
  if (seq % FRAMES_TO_AN_ACK) return;
  if (!unacknowledged) {
    requestAnimationFrame(() => {
      if (unacknowledged) transmit({ type: "ack", seq: unacknowledged });
      unacknowledged = 0;
    });
  }
  unacknowledged = seq;
}

/** @param {Save | null} save That of a trained game which has just been replaced. */
function offerBack(save) {
  if (!save) return;
  const message = `Your ${save.rival ? "race" : "game"} of ${counted(save.episodes, "episode")} is kept.`;
  showKept(message, "Bring that back", () => edit({ type: "open_save", save }));
}

/** @param {Message} message */
function receive(message) {
  clearTimeout(silence);
  silence = 0;
  switch (message.type) {
    case "hello":
      if (state.link === "live") moveOn(); // An agent file was saved, which may have mended its mistake.
      return dispatch("rulesArrived", message);
    case "status":
      return dispatch("compilingChanged", message.state === "compiling");
    case "settings":
      if (message.applied >= resumedId) autosave.earlierBoards = message.earlier_boards;
      rememberSettings(message);
      dispatch("settingsArrived", message);
      return confirm(message.applied);
    case "frame":
      acknowledge(message.seq);
      if (message.applied < resumedId) return;
      retryMs = RETRY_MS.first;
      confirm(message.applied);
      if (notice) dispatch("noticeGiven", notice);
      notice = "";
      return dispatch("frameArrived", message);
    case "round":
      moveOn();
      return dispatch("roundArrived", message);
    case "curve":
    case "weights":
    case "update":
      return dispatch("chartArrived", message);
    case "save":
      return rememberSave(message.save);
    case "replaced":
      return offerBack(rememberReplaced(message));
    case "highlight":
      return dispatch("highlightArrived", message);
    case "file":
      download(message.name, message.text);
      return dispatch("noticeGiven", message.notice);
    case "notice":
      notice = message.message;
      return;
    case "error":
      if (message.code === "full") return reconnect("full");
      if (message.code === "address") offerGameLeftBehind();
      // Commands were dropped, and a new connection repeats the ones that matter.
      return message.code === "too_fast" ? reconnect() : showProblem(message.message);
  }
}

/** A stroke drawn offline is many small commands, which sent one by one could pass the server's limit.
 * @param {Command[]} edits */
function joinStrokes(edits) {
  /** @type {Command[]} */
  const joined = [];
  for (const command of edits) {
    const last = joined.at(-1);
    if (last?.cells && command.cells && last.stroke === command.stroke) {
      last.cells = command.brush === "start" ? command.cells : [...new Set([...last.cells, ...command.cells])];
    } else joined.push({ ...command });
  }
  return joined;
}

function resume() {
  if (autosave.save) send({ type: "resume", save: autosave.save });
  resumedId = send({ type: "restore_undo", boards: autosave.earlierBoards }).id;
  dispatch("editsQueued", joinStrokes(state.unconfirmed).map(send));
  send({ type: "pause" }); // Its frame confirms everything before it, even a command that was refused.
}

/** @param {"lost" | "full"} [link] */
function reconnect(link = "lost") {
  if (!socket) return;
  pace.flush();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  clearTimeout(silence);
  silence = unacknowledged = 0;
  if (shownRound()) showProblem("The connection was lost, which ended your round.");
  dispatch("disconnected", link);
  // The jitter keeps a whole class from returning in the same instant.
  setTimeout(open, (link === "full" ? RETRY_MS.full : retryMs) * (0.75 + Math.random() / 2));
  retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
}

function open() {
  socket = new WebSocket(new URL(`ws?${autosave.query}`, location.href).href.replace(/^http/, "ws"));
  socket.onopen = resume;
  socket.onmessage = (event) => pace.take(JSON.parse(event.data));
  socket.onclose = () => reconnect();
}

export function connect() {
  dispatch("editsQueued", autosave.edits);
  open();
}
