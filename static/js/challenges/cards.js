// The two challenges, as the lessons page offers them.

import { byId } from "../common/dom.js";
import { nextRival, RIVALS, rungs, whenRecordMayChange } from "./record.js";

function showCards() {
  const next = nextRival();
  byId("beat-rungs").replaceChildren(...rungs("beat"));
  byId("stump-rungs").replaceChildren(...rungs("stump"));
  byId("to-beat").textContent = next ? `Take on ${RIVALS[next].label}` : "All five beaten! Play again";
}

export const mountChallenges = () => whenRecordMayChange(showCards);
