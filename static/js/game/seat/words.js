// One line on what just happened, in a digger's run or a person's round.

import { counted, fixed, signed } from "../../common/format.js";
import { moveName } from "../net/protocol.js";
import { moveOf } from "./decision.js";

/** @import {Frame, Move, Round} from "../net/protocol.js" */

/** `hurried` is a game too fast for a line about one move to be read.
 * @param {Frame} frame @param {Move[]} moves @param {{running: boolean, hurried: boolean, alwaysBans: boolean}} game */
export function describeFrame(frame, moves, { running, hurried, alwaysBans }) {
  const { decision, gate } = frame;
  const move = moveOf(frame, moves);
  if (frame.unrecorded) return "This digger’s move at that moment was too fast to record.";
  if (!decision || !move)
    return running ? "A new episode begins." : "Press Start to watch the digger, or Play to dig for yourself.";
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
  const near = hurried ? "Where gold is probably near," : "Gold is probably near, so";
  const why = alwaysBans ? "The gate always bans" : `${near} the gate bans`;
  if (gate?.fired) return `${why} length-8 leaps.${hurried ? "" : ` It took ${what}.`}`;
  if (hurried)
    return decision.explored ? "It makes some moves at random, to explore." : "Pause, then Step, to follow each move.";
  if (decision.explored) return `Exploring at random: ${what}.`;
  return decision.values[decision.action] === null ? `It took ${what}.` : `It took what looked best: ${what}.`;
}

/** @param {Round} round @param {number | null} tapped @param {number} maxTicks */
export function describeRound({ outcome, tick, reward, gold_total, gold_dug }, tapped, maxTicks) {
  if (outcome) return "The board as it began, with both routes from the same start.";
  if (tapped !== null) return "Tap the same dot again to dig there.";
  if (!tick) return `Your turn. There is ${gold_total} gold hidden here.`;
  return `${signed(reward)}. ${gold_total - gold_dug} gold to find, ${counted(maxTicks - tick, "move")} left.`;
}
