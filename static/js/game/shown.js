// What the state puts on show. A seat is given by its index, and is the picked one unless stated.

import { state } from "./store.js";

/** @import {Frame, Round} from "./net/protocol.js" */

export const framesOf = (seat = state.picked) => state.seats[seat]?.frames ?? [];

/** Where the frame on show stands among the seat's frames. */
export const shownIndex = (seat = state.picked) => Math.max(0, framesOf(seat).length - 1 - state.rewound);

/** @returns {Frame | undefined} */
export const shownFrame = (seat = state.picked) => framesOf(seat)[shownIndex(seat)];

export const shownModel = (seat = state.picked) =>
  state.rules?.models.find(({ name }) => name === shownFrame(seat)?.model);

export const shownMoves = (seat = state.picked) => shownModel(seat)?.moves ?? [];

/** The plain name of a term in a move's value. @param {string} term */
export const termLabel = (term) => shownModel()?.terms.find(([name]) => name === term)?.[1] ?? term;

export const shownCurve = (seat = state.picked) => state.seats[seat]?.curve;

/** @returns {Round | undefined} */
export const shownRound = () => state.turns[0];

export const isRunning = () => state.link === "live" && Boolean(framesOf(0).at(-1)?.running);

export const isRace = () => state.seats.length > 1;

/** @returns {import("./net/protocol.js").SeatSettings | null | undefined} */
export const settingsOf = (seat = state.picked) => (seat ? state.settings?.rival : state.settings);

export const alwaysBans = () => settingsOf()?.gate_mode === "ban";

/** The model that a seat is set to. Its frames may lag behind. */
export const modelOf = (seat = state.picked) =>
  state.rules?.models.find(({ name }) => name === settingsOf(seat)?.model);

/** A seat's model and, in a race, what sets it apart. */
export function nameOf(seat = state.picked) {
  const [label, difference] = [modelOf(seat)?.label ?? "", settingsOf(seat)?.difference];
  return difference ? `${label} (${difference})` : label;
}

/** The fields of a command that is about the board on show. */
export function aboutShownBoard() {
  const frame = shownFrame();
  if (!state.rewound || !frame) return { seat: state.picked };
  const { cells, start, marker, episode } = frame;
  return { seat: state.picked, past: { cells, start, marker, episode } };
}
