// One real move put through the agent's own learning rule.

import { byId, html, setText, table } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { figure } from "./weights.js";

/** @import {Worked} from "../net/protocol.js" */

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

/** @param {Worked} worked */
function effect({ alpha, gradient_name, value_name, value_after, sweeps }) {
  if (alpha) return `Each change is α × error × ${gradient_name}, with α = ${alpha}.`;
  if (value_after === null) return "";
  return `After ${sweeps.length ? "the last sweep of the replay" : "a batch of such moves"}, ${value_name} is ${value_after}.`;
}

/** @param {number[]} sweeps */
function showSweeps(sweeps) {
  const largest = Math.max(...sweeps) || 1;
  byId("sweeps").hidden = !sweeps.length;
  setText("sweeps-note", `The last fit took ${counted(sweeps.length, "sweep")}. Largest change in each:`);
  byId("sweep-bars").replaceChildren(
    ...sweeps.map((change) => {
      const bar = html("i");
      bar.style.height = `${1 + (19 * change) / largest}px`;
      return html("li", {}, bar, figure(change, change < 10 ? 3 : 0));
    }),
  );
}

/** @param {Worked | null | undefined} worked @param {(name: string) => string} labelOf */
export function drawUpdate(worked, labelOf) {
  byId("worked").hidden = !worked;
  byId("no-update").hidden = Boolean(worked);
  if (!worked) return;
  const { reward, gamma, next_name, next_value, target, value_name, value, error, alpha, changes } = worked;
  byId("sums").replaceChildren(
    sum([worked.reward_name, reward], "+", ["γ", gamma], "×", [next_name, next_value], "=", ["target", target]),
    sum(["target", target], "−", [value_name, value], "=", ["error", error]),
  );
  setText("update-effect", effect(worked));
  showSweeps(worked.sweeps);
  const columns = ["Weight", ...(alpha ? [worked.gradient_name] : []), "before", "change", "after"];
  const rows = changes.map(([name, ...figures]) => [labelOf(name), ...figures]);
  byId("weight-changes").replaceChildren(rows.length ? table(columns, rows) : "");
}
