// One real move put through the agent's own learning rule.

import { byId, html, setText, table } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { figure } from "./weights.js";

/** @import {Worked} from "../net/protocol.js" */

/** The names that the built-in rules use. A user's agent may bring others. @type {Record<string, string>} */
const MEANINGS = {
  reward: "what the move paid",
  "steadied reward": "the mean of what the move paid and what it seemed likely to pay",
  "max Q(s′, a′)": "the best that it expects next",
  "max Q⁻(s′, a′)": "the best that an older copy of it expects next",
  "Q(s′, a′)": "what it expects from its next move",
  "the return after it": "what the rest of the episode paid",
  "Q(s, a)": "what it expected from this move",
  "the baseline b": "what a move usually leads to",
  φ: "how much of that thing the move has",
  "∇ln π": "how much it makes this move likelier",
};

/** Each figure stands under its name. @param {(string | [name: string, figure: string])[]} parts */
const sum = (...parts) =>
  html(
    "p",
    { class: "sum" },
    ...parts.map((part) =>
      typeof part === "string"
        ? ` ${part} `
        : html("span", {}, html("small", {}, part[0]), " ", html("b", {}, part[1])),
    ),
  );

/** @param {string} name */
const inPlainWords = (name) => (Object.hasOwn(MEANINGS, name) ? `${MEANINGS[name]} (${name})` : name);

/** @param {Worked} worked */
function explain({ reward_name, next_name, value_name }) {
  const [reward, next, value] = [reward_name, next_name, value_name].map(inPlainWords);
  return `The target is ${reward}, plus a share (γ) of ${next}. The error is how far that lies from ${value}.`;
}

/** @param {Worked} worked */
function effect({ alpha, gradient_name, value_name, value_after, sweeps }) {
  if (alpha) return `Each weight changes by the step size (α = ${alpha}) × the error × ${inPlainWords(gradient_name)}.`;
  if (value_after === null) return "";
  const moves = sweeps.length ? "all the moves that it remembers" : "a batch of such moves";
  return `After learning from ${moves}, ${value_name} is ${value_after}.`;
}

/** The server keeps only the latest update, so there is none to go with an earlier move.
 * @param {Worked} worked @param {boolean} rewound */
function source({ sweeps }, rewound) {
  const move = sweeps.length ? "one move from its latest fit" : "one of its latest updates";
  return rewound ? `Not the rewound move, but ${move}.` : `This is ${move}.`;
}

/** @param {number[]} sweeps */
function showSweeps(sweeps) {
  const largest = Math.max(...sweeps) || 1;
  byId("sweeps").hidden = !sweeps.length;
  setText(
    "sweeps-note",
    `The last fit took ${counted(sweeps.length, "pass", "passes")} over those moves. The largest change of a weight in each:`,
  );
  byId("sweep-bars").replaceChildren(
    ...sweeps.map((change) => {
      const bar = html("i");
      bar.style.height = `${1 + (19 * change) / largest}px`;
      return html("li", {}, bar, figure(change, change < 10 ? 3 : 0));
    }),
  );
}

/** @param {Worked | null | undefined} worked @param {(name: string) => string} labelOf @param {boolean} rewound */
export function drawUpdate(worked, labelOf, rewound) {
  byId("worked").hidden = !worked;
  byId("no-update").hidden = Boolean(worked);
  if (!worked) return;
  const { reward, gamma, next_name, next_value, target, value_name, value, error, alpha, changes } = worked;
  byId("sums").replaceChildren(
    sum([worked.reward_name, reward], "+", ["γ", gamma], "×", [next_name, next_value], "=", ["target", target]),
    sum(["target", target], "−", [value_name, value], "=", ["error", error]),
  );
  setText("update-source", source(worked, rewound));
  byId("update-source").classList.toggle("note", !rewound);
  setText("update-effect", `${explain(worked)} ${effect(worked)}`);
  showSweeps(worked.sweeps);
  const columns = ["Weight", ...(alpha ? [worked.gradient_name] : []), "before", "change", "after"];
  const rows = changes.map(([name, ...figures]) => [labelOf(name), ...figures]);
  byId("weight-changes").replaceChildren(rows.length ? table(columns, rows) : "");
}
