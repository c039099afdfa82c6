// The words around the board: the tally, the connection's state, and one line on what just happened.

import { byId, setText } from "../../common/dom.js";
import { counted, fixed, signed } from "../../common/format.js";
import { moveName } from "../net/protocol.js";
import { moveOf } from "../seat/decision.js";
import { describeRound } from "../seat/round-panel.js";
import { joins, momentOf } from "../seat/seat.js";
import { framesOf, isRunning, settingsOf, shownFrame, shownIndex, shownModel, shownRound } from "../shown.js";
import { state, watch } from "../store.js";

/** @import {Frame} from "../net/protocol.js" */

const READING_MS = { notice: 4000, event: 1200 };
/** Above this speed the bars have moved on before a line about one move has been read. */
const READABLE_MOVES_PER_SECOND = 2;
const LINK_STATES = {
  connecting: "Connecting…",
  compiling: "Compiling the engine. This takes some seconds, on the first launch only.",
  lost: "Disconnected. Reconnecting… Your painting and learning are safe.",
  full: "The server is full. This page will join as soon as there is room.",
  live: "",
};

const isHurried = () => isRunning() && (state.settings?.speed ?? Infinity) > READABLE_MOVES_PER_SECOND;

/** @param {Frame} frame */
function describeFrame(frame) {
  const { decision, gate } = frame;
  const move = moveOf(frame, shownModel()?.moves ?? []);
  if (frame.unrecorded) return "This digger’s move at that moment was too fast to record.";
  if (!decision || !move)
    return isRunning() ? "A new episode begins." : "Press Start to watch the digger, or Play to dig for yourself.";
  if (frame.over) {
    const regret = fixed(frame.gold_total - frame.score);
    return `Episode ${frame.episode} is over: ${frame.gold_dug} of ${frame.gold_total} gold. Gold missed and time lost (regret): ${regret}.`;
  }
  const left = `${decision.bypassed.length} gold (boxed)`;
  if (decision.action !== decision.first_pick) {
    const verdict = decision.bypassed.length ? ` It would have flown past ${left}.` : "";
    return `The gate stopped a length-8 leap.${verdict}`;
  }
  if (decision.bypassed.length) return `A bypass: a leap dug no gold and flew past ${left}.`;
  const what = `${move.kind === "queen" ? `a queen jump ${move.heading}` : moveName(move)}, for ${signed(decision.reward)}`;
  const why = settingsOf()?.gate_mode === "ban" ? "The gate always bans" : "Gold is probably near, so the gate bans";
  if (gate?.fired) return `${why} length-8 leaps.${isHurried() ? "" : ` It took ${what}.`}`;
  if (isHurried())
    return decision.explored ? "It makes some moves at random, to explore." : "Pause, then Step, to follow each move.";
  if (decision.explored) return `Exploring at random: ${what}.`;
  return decision.values[decision.action] === null ? `It took ${what}.` : `It took what looked best: ${what}.`;
}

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
  else
    setText(
      "story",
      round
        ? describeRound(round, state.tapped, state.rules?.max_ticks ?? 0)
        : describeGap(frame) + describeFrame(frame),
    );
}

function showTally() {
  const frame = shownFrame();
  const view = shownRound() ?? frame;
  if (!frame || !view) return;
  setText("episode", frame.episode);
  setText("tick", view.tick);
  setText("gold-dug", view.gold_dug);
  setText("gold-total", view.gold_total);
  setText("score", fixed(view.score));
  const waiting = frame.transitions_missing > 1 ? `, Q refits in ${counted(frame.transitions_missing, "tick")}` : "";
  const world = frame.world === "painted" ? "your painting" : `${frame.world} world`;
  setText("world-now", state.rewound ? "looking back" : world + waiting);
}

function veilText() {
  const blank = shownFrame()?.world === "painted" && !state.settings?.board && !state.unconfirmed.length;
  return (
    LINK_STATES[state.link] ||
    (blank && !shownRound()
      ? `Nothing is painted yet. ${state.brush ? "Drag here" : "Pick a brush, then drag here"} to paint.`
      : "")
  );
}

/** The sentence above the board. It changes rarely, so that it can be read while the digger runs. */
function showHeadline() {
  const [round, gate] = [shownRound(), shownFrame()?.gate];
  const green = "Green ring: gold seems near, so leap 8 is banned.";
  const blind = "It senses only nearby, and must learn where to dig.";
  const yours = round?.outcome ? "Who dug better?" : "Your sensor lifts the fog as you move.";
  setText(
    "headline",
    round ? (round.outcome ? "The gold is revealed." : "You can’t see the gold.") : "The digger can’t see the gold.",
  );
  setText("headline-rest", round ? yours : gate?.on && gate.fitted ? green : blind);
}

export function mountStory() {
  watch(() => [shownFrame(), shownRound()], showHeadline);
  watch(() => [shownFrame(), shownRound(), state.notice, state.tapped, isRunning()], tellStory);
  watch(() => [shownFrame(), shownRound(), state.rewound], showTally);
  watch(
    () => [veilText()],
    () => setText("veil", veilText()),
  );
}
