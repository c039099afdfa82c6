// The arena page: running a match and following its progress. The address and the command are those of the results.

import { addressParameters, showInAddress } from "../common/address.js";
import { all, byId, download, setText } from "../common/dom.js";
import { counted } from "../common/format.js";
import { ask, Latest, messageOf } from "../common/requests.js";
import { linkToOwnGame } from "../common/storage.js";
import { chooseSweep } from "./knobs.js";
import { choosePlayers, enterTypedPlayers } from "./players.js";
import { showResults } from "./results.js";
import { addressOf, buildSetup, readSetup } from "./setup.js";

const job = new Latest();
const progress = byId("progress", HTMLProgressElement);
/** @type {import("./setup.js").Match | null} The match on show. */
let played = null;
/** @type {import("./results.js").Report | null} */
let report = null;

const seedsDone = () => report?.rows[0]?.seeds ?? 0;

/** @param {string} words @param {boolean} busy */
function showState(words, busy) {
  setText("state", words);
  progress.hidden = byId("cancel").hidden = !busy;
  progress.value = report?.progress ?? 0;
}

/** @param {string} [wait] Its place in the queue, in words. */
function showPlaying(wait) {
  showState(`${wait || "Playing…"}${seedsDone() ? ` ${counted(seedsDone(), "seed")} so far.` : ""}`, true);
}

/** A match that stops early is a match of fewer seeds. @param {string} words */
function showStopped(words) {
  showState(words, false);
  if (played && seedsDone()) showInAddress(addressOf({ ...played, seeds: seedsDone() }));
}

/** @param {string} message */
function showProblem(message) {
  showStopped(seedsDone() ? `Stopped after ${counted(seedsDone(), "seed")}.` : "");
  setText("problem", message);
  if (!seedsDone()) played = null;
  followForm();
}

function followForm() {
  const match = readSetup();
  const outdated = Boolean(played) && JSON.stringify(match) !== JSON.stringify(played);
  byId("results").classList.toggle("stale", outdated);
  byId("changed").hidden = !outdated;
  for (const question of all("[data-players]"))
    question.ariaPressed = String(
      question.dataset.players === match.players.join() && (question.dataset.sweep ?? null) === match.sweep,
    );
}

function run() {
  const match = readSetup();
  [played, report] = [match, null];
  showInAddress(addressOf(match));
  followForm();
  byId("results").hidden = true;
  setText("problem", "");
  showPlaying();
  /** @param {import("./results.js").Report} latest */
  const onReport = (latest) => {
    report = latest;
    showResults(latest, match.painting);
    if (latest.done) showState(`Finished: ${counted(seedsDone(), "seed")}.`, false);
    else showPlaying();
  };
  job.start("arena", match, onReport, showProblem, showPlaying);
}

/** On a phone the results are far from every button that asks for them. */
function runInView() {
  setText("notice", "");
  run();
  const { top } = byId("outcome").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("outcome").scrollIntoView();
}

function mountControls() {
  byId("setup").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await enterTypedPlayers()) runInView();
  });
  for (const kind of ["input", "change"]) byId("setup").addEventListener(kind, followForm);
  byId("add-tuned").addEventListener("click", () => enterTypedPlayers().then(followForm));
  for (const question of all("[data-players]")) {
    question.addEventListener("click", () => {
      choosePlayers(question.dataset.players?.split(",") ?? []);
      chooseSweep(question.dataset.sweep ?? "");
      runInView();
    });
  }
  byId("cancel").addEventListener("click", () => {
    job.cancel();
    showStopped(`Cancelled after ${counted(seedsDone(), "seed")}.`);
  });
  byId("csv").addEventListener("click", () => download("arena.csv", report?.csv ?? ""));
  byId("board-file").addEventListener("click", () => download("painting.txt", report?.painting ?? ""));
}

linkToOwnGame();
try {
  const { problem, notice } = await buildSetup(await ask("players"), addressParameters(), followForm);
  mountControls();
  setText("notice", notice);
  if (problem) showProblem(problem);
  else run();
} catch (error) {
  showProblem(messageOf(error));
}
