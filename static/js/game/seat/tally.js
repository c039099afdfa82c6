// The tally under a board, on any page that has its markup.

import { setText } from "../../common/dom.js";
import { fixed } from "../../common/format.js";

/** @param {import("../net/protocol.js").View} view */
export function showTally({ tick, gold_dug, gold_total, score }) {
  setText("tick", tick);
  setText("gold-dug", gold_dug);
  setText("gold-total", gold_total);
  setText("score", fixed(score));
}
