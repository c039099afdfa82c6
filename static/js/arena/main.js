// The arena page: running a match and following its progress.

import { addressParameters, showInAddress } from "../common/address.js";
import { all, byId, download, setText } from "../common/dom.js";
import { counted } from "../common/format.js";
import { ask, Latest, messageOf } from "../common/requests.js";
import { linkToOwnGame } from "../common/storage.js";
import { showResults } from "./results.js";
import { buildSetup, choosePlayers, readSetup } from "./setup.js";

const job = new Latest();
const progress = byId("progress", HTMLProgressElement);
/** @type {Map<string, string>} */
const labels = new Map();
/** @type {import("./results.js").Report | null} */
let report = null;

const seedsDone = () => counted(report?.rows[0]?.seeds ?? 0, "seed");

/** @param {string} words @param {boolean} busy */
function showState(words, busy) {
  setText("state", words);
  progress.hidden = !busy;
  progress.value = report?.progress ?? 0;
  byId("cancel", HTMLButtonElement).disabled = !busy;
}

/** @param {string} message */
function showProblem(message) {
  showState("", false);
  setText("problem", message);
}

function run() {
  const { request, address } = readSetup();
  showInAddress(address);
  for (const question of all("[data-players]"))
    question.ariaPressed = String(question.dataset.players === request.players.join());
  report = null;
  byId("results").hidden = true;
  setText("problem", "");
  showState("Playing…", true);
  byId("outcome").scrollIntoView({ block: "nearest" });
  /** @param {import("./results.js").Report} latest */
  const onReport = (latest) => {
    report = latest;
    showResults(latest, labels);
    showState(latest.done ? `Finished: ${seedsDone()}.` : `Playing… ${seedsDone()} so far.`, !latest.done);
  };
  job.start("arena", request, onReport, showProblem);
}

function mountButtons() {
  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  for (const question of all("[data-players]")) {
    question.addEventListener("click", () => {
      choosePlayers(question.dataset.players?.split(",") ?? []);
      run();
    });
  }
  byId("cancel").addEventListener("click", () => {
    job.cancel();
    showState(`Cancelled after ${seedsDone()}.`, false);
  });
  byId("csv").addEventListener("click", () => download("arena.csv", report?.csv ?? ""));
  byId("board-file").addEventListener("click", () => download("painting.txt", report?.painting ?? ""));
}

linkToOwnGame();
try {
  /** @type {import("./setup.js").Player[]} */
  const players = await ask("players");
  for (const { name, label } of players) labels.set(name, label);
  const complaint = buildSetup(players, addressParameters());
  mountButtons();
  if (complaint) showProblem(complaint);
  else run();
} catch (error) {
  showProblem(messageOf(error));
}
