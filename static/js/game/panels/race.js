// Compare: two diggers side by side, each under its name, and who leads.

import { byId, checkRadio, onRadio, setText } from "../../common/dom.js";
import { counted, fixed } from "../../common/format.js";
import { edit } from "../net/connection.js";
import { SEAT_LETTERS } from "../seat/seat.js";
import { framesOf, isRace, modelOf, nameOf, settingsOf, shownFrame, shownRound } from "../shown.js";
import { dispatch, state, watch } from "../store.js";

/** The same question over many seeds. */
function arenaLink() {
  if (!state.settings?.rival) return "arena";
  const { player, rival, world, board, tuned } = state.settings;
  const rules = (state.rules?.rules ?? []).flatMap(({ name }) => (name in tuned ? [[name, tuned[name]]] : []));
  const where = world === "painted" && board ? [["board", board]] : [["worlds", world === "painted" ? "empty" : world]];
  const players = [...new Set([player, rival.player])].join(",");
  return `arena?${new URLSearchParams([["players", players], ...where, ...rules])}`;
}

function showSeats() {
  byId("game").classList.toggle("racing", isRace() && !shownRound());
  byId("compare").ariaPressed = String(isRace());
  checkRadio("boards", String(state.picked));
  byId("ask-arena", HTMLAnchorElement).href = arenaLink();
  SEAT_LETTERS.forEach((_, seat) => {
    setText(`seat-model-${seat}`, modelOf(seat)?.label ?? "");
    setText(`seat-difference-${seat}`, settingsOf(seat)?.difference ?? "");
  });
}

/** Whether the diggers differ only in a gate that is still collecting labels. */
function awaitsGate() {
  const gates = SEAT_LETTERS.map((_, seat) => framesOf(seat).at(-1)?.gate);
  const [a, b] = SEAT_LETTERS.map((_, seat) => JSON.stringify([settingsOf(seat)?.model, settingsOf(seat)?.values]));
  const collecting = !state.settings?.frozen && gates.every((gate) => gate && !gate.fitted);
  return collecting && a === b && gates[0]?.on !== gates[1]?.on;
}

function standingText() {
  const standing = framesOf(0).at(-1)?.standing;
  if (!standing) return "Same boards, start and sensor noise. Pick a digger to see its mind, or to change it.";
  const [a, b] = standing.regrets;
  const over = `over the last ${standing.episodes > 1 ? counted(standing.episodes, "episode") : "episode"}`;
  if (a === b && awaitsGate())
    return `They dig alike until the gate has learned. ${byId("train").textContent} skips the wait.`;
  if (fixed(a, 1) === fixed(b, 1)) return `They are level ${over}, each with a regret of ${fixed(a, 1)}.`;
  const [leader, best, worst] = [Number(b < a), fixed(Math.min(a, b), 1), fixed(Math.max(a, b), 1)];
  return `${SEAT_LETTERS[leader]}, ${nameOf(leader)}, leads ${over}: regret ${best} against ${worst}.`;
}

function showStanding() {
  if (!isRace()) return;
  setText("standing", standingText());
  SEAT_LETTERS.forEach((_, seat) => {
    const frame = shownFrame(seat);
    byId(`seat-${seat}`).classList.toggle("unrecorded", Boolean(frame?.unrecorded));
    setText(
      `seat-gold-${seat}`,
      frame?.unrecorded ? "not recorded" : `gold ${frame?.gold_dug ?? 0}/${frame?.gold_total ?? 0}`,
    );
  });
}

export function mountRace() {
  byId("compare").addEventListener("click", () => edit({ type: "compare", on: !isRace() }));
  onRadio("boards", (seat) => dispatch("seatPicked", Number(seat)));
  watch(() => [state.settings, state.rules, state.picked, isRace(), Boolean(shownRound())], showSeats);
  watch(() => [state.seats, state.rewound, state.settings], showStanding);
}
