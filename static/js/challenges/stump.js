// Stump the digger: painting within the budget, having it scored, and watching the digger's worst start.

import { addressParameters } from "../common/address.js";
import { byId, checkRadio, html, onRadio, setText } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { ask, Latest, messageOf } from "../common/requests.js";
import { linkToOwnGame } from "../common/storage.js";
import { Board } from "../game/board/board.js";
import { BLANK } from "../game/board/grid.js";
import { attachPainter } from "../game/board/painter.js";
import { drawSpriteIcons } from "../game/board/sprites.js";
import { asStrokes, asText, KINDS, leftOf, painted } from "./budget.js";
import { bestAgainst, isPainting, RIVALS, record, recorded, rungs, STUMPABLE, stars } from "./record.js";

/** @import {Brush, Frame, Move} from "../game/net/protocol.js" */
/** @typedef {{regret: number, margin: number, gold_missed: number, stones_hit: number, worst_start: number,
 *   worst_regret: number}} Score */
/** @typedef {{frames: Frame[], moves: Move[], sensorRadius: number, regret: number, tick: number}} Film */

const TICKS_A_SECOND = 8;

const rival = STUMPABLE.find((name) => name === addressParameters().get("rival")) ?? STUMPABLE[0];
const { label, way } = RIVALS[rival];
const rules = await ask("stump/rules").catch((error) => {
  setText("problem", messageOf(error));
  throw error;
});
/** @type {number[]} */
const goals = rules.goals[rival];
const canvas = byId("board", HTMLCanvasElement);
const [board, requests] = [new Board(canvas), new Latest()];
/** The paintings that Undo goes back to. @type {string[]} */
const earlier = [];
let timer = 0;

const state = {
  // The history entry keeps the painting across a reload where storage is disabled.
  cells: [history.state, recorded("draft")].find(isPainting) ?? BLANK,
  /** A finger scrolls until a brush is picked. @type {Brush | null} */
  brush: matchMedia("(any-pointer: coarse)").matches ? null : "gold",
  cursor: /** @type {number[]} */ ([]),
  progress: /** @type {number | null} */ (null),
  score: /** @type {Score | null} */ (null),
  film: /** @type {Film | null} */ (null),
};

/** @param {Partial<typeof state>} change */
function update(change) {
  const { cells, brush, cursor, progress, score, film } = Object.assign(state, change);
  if (film) {
    const speed = film.frames[film.tick].over ? 0 : TICKS_A_SECOND;
    board.show({ ...film, frames: film.frames.slice(0, film.tick + 1).reverse(), speed });
  } else board.show({ moves: [], sensorRadius: 0, wetPaint: asStrokes(cells), cursor });
  checkRadio("brushes", brush ?? "");
  for (const kind of KINDS) setText(`${kind}-left`, `${leftOf(cells, kind, rules)} left`);
  byId("challenge").classList.toggle("brush-in-hand", brush !== null && !film);
  byId("progress", HTMLProgressElement).value = progress ?? 0;
  byId("progress").hidden = progress === null;
  byId("result").hidden = !score;
  byId("restore").hidden = [undefined, cells].includes(bestAgainst(rival)?.cells);
  byId("undo").ariaDisabled = String(!earlier.length);
  setText("watch", film ? "Back to painting" : "Watch it fail");
}

function showBest() {
  const best = bestAgainst(rival);
  byId("rungs").replaceChildren(...rungs("stump", rival));
  setText("best", best ? `Your best against ${label}: ${fixed(best.regret, 1)}` : "");
}

/** @param {string} message */
function fail(message) {
  interrupt();
  setText("problem", message);
}

/** Ends any scoring or watching. */
function interrupt() {
  requests.cancel();
  clearTimeout(timer);
  setText("problem", "");
  setText("story", state.brush ? "Paint on the board, then test it." : "Pick a brush, then tap or drag to paint.");
  update({ progress: null, film: null });
}

/** @param {string} cells */
function repaint(cells) {
  interrupt();
  update({ cells, score: null });
  record("draft", cells);
}

/** One step of Undo, with any number of changes. @returns {(cells: string) => void} */
function beginEdit() {
  let before = [state.cells];
  return (cells) => {
    if (cells === state.cells) return;
    earlier.push(...before);
    before = [];
    repaint(cells);
  };
}

function undo() {
  const cells = earlier.pop();
  if (cells) repaint(cells);
}

/** @param {Score} score */
function showScore(score) {
  const regret = Number(score.regret.toFixed(1)); // Stars and records go by the figure on show.
  const earned = goals.filter((goal) => regret >= goal).length;
  const isBest = regret > (bestAgainst(rival)?.regret ?? -Infinity);
  if (isBest) record(`best ${rival}`, { regret, stars: earned, cells: state.cells });
  byId("verdict").replaceChildren(stars(earned), ` Regret ${fixed(regret, 1)}${isBest ? ": your best yet!" : ""}`);
  const next = earned < goals.length ? `The next star is at ${goals[earned]}.` : `${label} is stumped!`;
  setText(
    "breakdown",
    `On average it missed ${fixed(score.gold_missed, 1)} gold and hit ${fixed(score.stones_hit, 1)} stones. ${next}`,
  );
  setText("luck", `The mean of ${rules.starts} starts, so luck is worth only about ±${fixed(score.margin, 1)}.`);
  setText("story", "Change the board and try again, or watch where it goes wrong.");
  showBest();
  update({ score, progress: null });
  byId("result").scrollIntoView({ block: "nearest" });
}

function test() {
  if (matchMedia("(pointer: coarse)").matches) state.brush = null;
  interrupt();
  update({ progress: 0, score: null });
  const testing = `Testing it on ${label}, from ${rules.starts} starts…`;
  setText("story", testing);
  requests.start(
    "stump/score",
    { rival, board: asText(state.cells) },
    ({ progress, score }) => (score ? showScore(score) : update({ progress })),
    fail,
    (words) => setText("story", words || testing),
  );
}

/** @param {Film} film */
function roll(film) {
  const { over, gold_dug, gold_total, stones } = film.frames[film.tick];
  if (!film.tick) setText("story", `${label}’s worst start of ${rules.starts}. It senses only the square around it.`);
  if (over)
    setText("story", `${gold_dug} of ${gold_total} gold, ${stones} stones hit: regret ${fixed(film.regret, 1)}.`);
  else timer = setTimeout(() => roll({ ...film, tick: film.tick + 1 }), 1000 / TICKS_A_SECOND);
  update({ film });
}

function watch() {
  if (state.film) return interrupt();
  const wanted = { rival, board: asText(state.cells), start: state.score?.worst_start };
  requests.start("stump/watch", wanted, (episode) => roll({ ...episode, tick: 0 }), fail);
  canvas.scrollIntoView({ block: "nearest" });
}

attachPainter(canvas, {
  brush: (byTouch) => (byTouch && state.film ? null : (state.brush ?? (byTouch ? null : "gold"))),
  sizeOf: () => 1,
  beginStroke(brush) {
    if (state.film) {
      interrupt();
      return () => {}; // The first click only brings the painting back.
    }
    const edit = beginEdit();
    return (stroke) => {
      edit(painted(state.cells, brush, stroke, rules));
      if (leftOf(state.cells, brush, rules) <= 0) setText("story", `No ${brush} left. Erase some to move it.`);
    };
  },
  hold() {},
  hover: (cursor) => update({ cursor }),
  announce: (words) => setText("story", words),
});
onRadio("brushes", (brush) => {
  state.brush = brush;
  interrupt();
});
const clear = () => beginEdit()(BLANK);
function restore() {
  beginEdit()(bestAgainst(rival)?.cells ?? state.cells);
  byId("test").focus();
  test();
}
for (const [id, act] of Object.entries({ test, watch, undo, clear, restore })) byId(id).addEventListener("click", act);
byId("rungs").addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.replaceState(state.cells, "", link.href); // The painting comes along, even with no storage.
  location.reload();
});
addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && undo());
for (const event of ["pointerup", "keyup", "click"]) {
  // Not for every cell of a stroke: browsers refuse a flood of these.
  addEventListener(event, () => history.state === state.cells || history.replaceState(state.cells, ""));
}

setText("task", `Hide ${rules.gold} gold and lay ${rules.stone} stones to trouble ${label}, which ${way}.`);
setText("test", `Test it on ${label}`);
byId("goals").replaceChildren(...goals.map((goal, index) => html("li", {}, stars(index + 1), ` ${goal}`)));
drawSpriteIcons(canvas);
linkToOwnGame();
showBest();
interrupt();
