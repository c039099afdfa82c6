// The words around the board: the tally, the connection's state, and one line on what just happened.

import { byId, setText } from "../common/dom.js";
import { counted, fixed, signed } from "../common/format.js";
import { moveName } from "./protocol.js";
import { isRunning, moveOf, shownFrame, state, watch } from "./store.js";

/** @import {Frame, Round} from "./protocol.js" */

const READING_MS = { notice: 4000, event: 1200 };
const LINK_STATES = {
  connecting: "Connecting…",
  compiling: "Compiling the engine. This takes some seconds, on the first launch only.",
  lost: "Disconnected. Reconnecting… Your painting and learning are safe.",
  full: "The server is full. This page will join as soon as there is room.",
  live: "",
};

/** @param {Frame} frame */
function describeFrame(frame) {
  const { decision, gate } = frame;
  const move = moveOf(frame);
  if (!decision || !move) return "Press Start to watch the digger learn, or paint on the board first.";
  if (frame.over) {
    const regret = fixed(frame.gold_total - frame.score);
    return `Episode ${frame.episode} is over: ${frame.gold_dug} of ${frame.gold_total} gold, regret ${regret}.`;
  }
  const left = `${decision.bypassed.length} gold (boxed)`;
  if (decision.action !== decision.first_pick) {
    const verdict = decision.bypassed.length ? ` It would have flown past ${left}.` : "";
    return `The gate stopped a length-8 leap.${verdict}`;
  }
  if (decision.bypassed.length) return `A bypass: that leap dug no gold and flew past ${left}.`;
  const what = `${move.kind === "queen" ? `a queen jump ${move.heading}` : moveName(move)}, for ${signed(decision.reward)}`;
  if (gate.fired) return `Gold is probably near, so the gate bans length-8 leaps. It took ${what}.`;
  return decision.explored ? `Exploring at random: ${what}.` : `Its best move was ${what}.`;
}

/** @param {Round} round */
function describeRound({ outcome, tick, reward, gold_total, gold_dug }) {
  if (outcome) return "The board as it began, with both routes from the same start.";
  if (!tick) return `Your turn. There is ${gold_total} gold hidden here.`;
  return `${signed(reward)}. ${gold_total - gold_dug} gold to find, ${counted((state.rules?.max_ticks ?? 0) - tick, "move")} left.`;
}

/** The line on show: the moment that it describes, and how long it stays while the game runs on. */
let told = { notice: state.notice, moment: "", until: 0, running: false };

function tellStory() {
  const [frame, running, now] = [shownFrame(), isRunning(), performance.now()];
  if (!frame) return;
  const { notice, round } = state;
  const moment = round ? `round ${round.tick} ${round.over}` : `${frame.game} ${frame.episode} ${frame.tick}`;
  const isNews = notice && notice !== told.notice;
  const beingRead = running && told.running && now < told.until;
  if (!isNews && (moment === told.moment || beingRead)) return;
  told = { notice, moment, running, until: now + (isNews ? READING_MS.notice : READING_MS.event) };
  byId("story").ariaLive = running && !isNews ? "off" : "polite";
  setText("story", isNews ? notice.message : round ? describeRound(round) : describeFrame(frame));
}

function showTally() {
  const frame = shownFrame();
  const view = state.round ?? frame;
  if (!frame || !view) return;
  setText("episode", frame.episode);
  setText("tick", view.tick);
  setText("max-ticks", state.rules?.max_ticks ?? "");
  setText("gold-dug", view.gold_dug);
  setText("gold-total", view.gold_total);
  setText("score", fixed(view.score));
  const waiting = frame.transitions_missing > 1 ? `, Q refits in ${counted(frame.transitions_missing, "tick")}` : "";
  const world = frame.world === "painted" ? "your painting" : `${frame.world} world`;
  setText("world-now", state.rewoundTo === null ? world + waiting : "looking back");
}

function veilText() {
  const blank = shownFrame()?.world === "painted" && !state.settings?.board && !state.unconfirmed.length;
  return LINK_STATES[state.link] || (blank && !state.round ? "Nothing is painted yet. Drag here to lay gold." : "");
}

export function mountStory() {
  watch(() => [shownFrame(), state.round, state.notice], tellStory);
  watch(() => [shownFrame(), state.round, state.rewoundTo], showTally);
  watch(
    () => [veilText()],
    () => setText("veil", veilText()),
  );
}
