// Beat the digger. The address names the deal and the history entry holds the moves, so neither needs storage.

import { addressParameters } from "../common/address.js";
import { byId, copyFrom, setText, showRules } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { ask, messageOf } from "../common/requests.js";
import { linkToOwnGame } from "../common/storage.js";
import { Board } from "../game/board/board.js";
import { leadOver, mountRoundPanel } from "../game/seat/round-panel.js";
import { showTally } from "../game/seat/tally.js";
import { describeRound } from "../game/seat/words.js";
import { LADDER, nextRival, RIVALS, record, recorded, rungs, whenRecordMayChange } from "./record.js";

/** @import {Move, Round} from "../game/net/protocol.js" */
/** @import {Routes} from "../game/seat/round-panel.js" */
/** @typedef {{actions: number[], give_up: boolean, practice: boolean}} Attempt */

const REMEMBERED_DEALS = 200;

const parameters = addressParameters();
const rival = parameters.get("rival") ?? nextRival() ?? LADDER[LADDER.length - 1];
const deal = parameters.get("deal") ?? String(crypto.getRandomValues(new Uint32Array(1))[0]);
const friendsScore = Number.parseFloat(parameters.get("dare") ?? "");
const isDare = Number.isFinite(friendsScore);
const { label, way } = RIVALS[rival] ?? {};

/** @param {number} dare @param {string} [against] */
const addressWith = (dare, against = rival) =>
  `beat?${new URLSearchParams({ rival: against, deal, ...(Number.isFinite(dare) && { dare: dare.toFixed(2) }) })}`;
/** @returns {unknown[]} */
const revealedDeals = () => [recorded("revealed") ?? []].flat();

/** @type {Attempt} */
let attempt = history.state ?? { actions: [], give_up: false, practice: false };
let turnsTaken = Promise.resolve();
const state = {
  turns: /** @type {Round[]} */ ([]),
  moves: /** @type {Move[]} */ ([]),
  rules: /** @type {Record<string, number>} */ ({}),
  aimed: /** @type {number | null} */ (null),
  tapped: /** @type {number | null} */ (null),
  routes: /** @type {Routes} */ ("both"),
};

const board = new Board(byId("board", HTMLCanvasElement));
const showPanel = mountRoundPanel(byId("board"), {
  onMove: (action) =>
    play(({ over, landings }) => !over && landings[action] >= 0 && { actions: [...attempt.actions, action] }),
  onAim: (aimed) => update({ aimed }),
  onTap: (tapped) => update({ tapped }),
  onRoutes: (routes) => update({ routes }),
});
const showRungs = () => byId("rungs").replaceChildren(...rungs("beat", rival));

/** @param {Partial<typeof state>} change */
function update(change) {
  const { turns, moves, rules, aimed, tapped, routes } = Object.assign(state, change);
  const [round] = turns;
  board.show({ turns, moves, sensorRadius: rules.sensor_radius, aimed: tapped ?? aimed, routes });
  setText("story", describeRound(round, tapped, rules.max_ticks));
  showTally(round);
  showPanel({ round, moves, rival: label, aimed, tapped, routes });
}

/** @param {number} score */
function againstFriend(score) {
  const lead = leadOver(score, friendsScore);
  const verdict = lead > 0 ? "You beat" : lead < 0 ? "You fell short of" : "You matched";
  return `${verdict} your friend’s ${fixed(friendsScore)}.`;
}

/** @param {number} score @param {number} rivalsScore */
function finish(score, rivalsScore) {
  const counts = leadOver(score, rivalsScore) > 0 && !attempt.practice;
  if (counts) record(`beaten ${rival}`, true);
  record("revealed", [deal, ...revealedDeals().filter((other) => other !== deal)].slice(0, REMEMBERED_DEALS));
  const next = (counts && LADDER[LADDER.indexOf(rival) + 1]) || rival;
  const news = [
    isDare && againstFriend(score),
    attempt.practice && "You had seen this board, so it was only practice.",
    counts && (nextRival() ? `${label} is beaten.` : "You have beaten all five diggers!"),
  ];
  setText("news", news.filter(Boolean).join(" "));
  setText("next", next === rival ? "New board" : `Next: ${RIVALS[next].label}`);
  byId("next", HTMLAnchorElement).href = `beat?rival=${next}`;
  byId("link", HTMLInputElement).value = new URL(addressWith(attempt.practice ? NaN : score), location.href).href;
  showRungs();
}

/** Quick moves wait their turn, and one that the server does not confirm is not made.
 * @param {(latest: Round) => Partial<Attempt> | false} changeFor */
function play(changeFor) {
  turnsTaken = turnsTaken.then(async () => {
    const change = changeFor(state.turns[0]);
    if (!change) return;
    const wanted = { ...attempt, ...change };
    try {
      const { actions, give_up } = wanted;
      const { round, moves, rules } = await ask("beat", { rival, deal, actions, give_up });
      attempt = { ...wanted, practice: wanted.practice || (!round.over && revealedDeals().includes(deal)) };
      history.replaceState(attempt, "", addressWith(friendsScore));
      showRules(rules);
      if (round.outcome) finish(round.score, round.outcome.agent_score);
      byId("daring").hidden = true;
      setText("problem", "");
      update({ turns: round.tick ? [round, ...state.turns.slice(0, 1)] : [round], moves, rules, tapped: null });
      if (round.outcome) byId("round-verdict").scrollIntoView({ block: "nearest" });
    } catch (error) {
      setText("problem", messageOf(error));
      if (!state.turns.length) setText("story", "Pick a digger above for a new board.");
    }
  });
}

async function dare() {
  byId("daring").hidden = false;
  const copied = (await copyFrom(byId("link", HTMLInputElement))) ? "Link copied." : "Copy this link.";
  setText("copied", `${copied} Your friend gets the same hidden board, start and sensor.`);
}

byId("give-up").addEventListener("click", () => play(() => ({ give_up: true })));
byId("again").addEventListener("click", () => play(() => ({ actions: [], give_up: false, practice: true })));
byId("dare").addEventListener("click", dare);
if (label) setText("task", `Outscore ${label}, which ${way}.`);
if (isDare) setText("dared", `A friend scored ${fixed(friendsScore)} on this very board, and dares you to do better.`);
whenRecordMayChange(showRungs);
linkToOwnGame();
play(() => ({}));
