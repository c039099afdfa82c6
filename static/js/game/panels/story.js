// The words around the board: the tally, the connection's state, and one line on what just happened.

import { byId, setText } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { joins, momentOf } from "../seat/seat.js";
import { showTally } from "../seat/tally.js";
import { describeFrame, describeRound } from "../seat/words.js";
import { alwaysBans, framesOf, isRunning, shownFrame, shownIndex, shownMoves, shownRound } from "../shown.js";
import { state, watch } from "../store.js";

/** @import {Frame} from "../net/protocol.js" */

const READING_MS = { notice: 4000, event: 1200 };
/** Above this speed the bars have moved on before a line about one move has been read. */
const READABLE_MOVES_PER_SECOND = 2;
const COMPILING = "Compiling the engine. This takes some seconds, on the first launch only.";
const LINK_STATES = {
  connecting: "Connecting…",
  lost: "Disconnected. Reconnecting… Your painting and learning are safe.",
  full: "The server is full. This page will join as soon as there is room.",
  live: "",
};

const isHurried = () => isRunning() && (state.settings?.speed ?? Infinity) > READABLE_MOVES_PER_SECOND;

/** Where the slider crosses a gap, that is said before the move. @param {Frame} frame */
function describeGap(frame) {
  const before = framesOf()[shownIndex() - 1];
  return state.rewound && before && !joins(before, frame) ? "The moves just before were too fast to record. " : "";
}

/** The latest notice, which stays while its moment is on show. */
let heard = { notice: state.notice, moment: /** @type {unknown} */ (null) };
/** In a running game, a line stays long enough to be read. */
let readUntil = 0;

function tellStory() {
  const [frame, round, running, now] = [shownFrame(), shownRound(), isRunning(), performance.now()];
  if (!frame) return;
  const { notice } = state;
  const [moment, isNews] = [round ?? `${state.picked} ${momentOf(frame)}`, notice !== heard.notice];
  if (isNews) heard = { notice, moment };
  else if (moment !== heard.moment) heard.moment = null;
  if (!isNews && running && now < readUntil) return;
  readUntil = running ? now + (isNews ? READING_MS.notice : isHurried() ? READING_MS.event : 0) : 0;
  byId("story").ariaLive = running && !isNews ? "off" : "polite";
  if (notice?.message && heard.moment) setText("story", notice.message);
  else if (round) setText("story", describeRound(round, state.tapped, state.rules?.max_ticks ?? 0));
  else {
    const game = { running, hurried: isHurried(), alwaysBans: alwaysBans() };
    setText("story", describeGap(frame) + describeFrame(frame, shownMoves(), game));
  }
}

function showCounts() {
  const frame = shownFrame();
  const view = shownRound() ?? frame;
  if (!frame || !view) return;
  setText("episode", frame.episode);
  showTally(view);
  const waiting = frame.transitions_missing > 1 ? `, Q refits in ${counted(frame.transitions_missing, "tick")}` : "";
  const world = frame.world === "painted" ? "your painting" : `${frame.world} world`;
  setText("world-now", state.rewound ? "looking back" : world + waiting);
}

function veilText() {
  const blank = shownFrame()?.world === "painted" && !state.settings?.board && !state.unconfirmed.length;
  return (
    (state.compiling ? COMPILING : LINK_STATES[state.link]) ||
    (blank && !shownRound()
      ? `Nothing is painted yet. ${state.brush ? "Drag here" : "Pick a brush, then drag here"} to paint.`
      : "")
  );
}

/** While the digger runs this must stay long enough to be read, so it gives the rule and not the move. */
function describeDigger() {
  const gate = shownFrame()?.gate;
  if (alwaysBans() && (isRunning() || gate?.fired)) return "Green ring: leap 8 is banned, on every move.";
  if (isRunning() && gate?.on && gate.fitted) return "When gold seems near, a green ring bans leap 8.";
  if (gate?.fired) return "Green ring: gold seems near, so leap 8 is banned.";
  return "It senses only nearby, and must learn where to dig.";
}

/** The sentences above the board. */
function showHeadline() {
  const round = shownRound();
  const [headline, rest] = round?.outcome
    ? ["The gold is revealed.", "Who dug better?"]
    : round
      ? ["You can’t see the gold.", "Your sensor lifts the fog as you move."]
      : ["The digger can’t see the gold.", describeDigger()];
  setText("headline", headline);
  setText("headline-rest", rest);
}

export function mountStory() {
  watch(() => [shownFrame(), shownRound(), isRunning()], showHeadline);
  watch(() => [shownFrame(), shownRound(), state.notice, state.tapped, isRunning()], tellStory);
  watch(() => [shownFrame(), shownRound(), state.rewound], showCounts);
  watch(
    () => [veilText()],
    () => setText("veil", veilText()),
  );
}
