// A lesson's words as elements.

import { html } from "../common/dom.js";
import { filled, holds, startOf } from "./course.js";
import { markOf } from "./progress.js";

/** @import {Facts, Lesson} from "./course.js" */

/** `**This**` is bold, and everything else stays text. @param {string} text */
export const emphasised = (text) => text.split("**").map((part, index) => (index % 2 ? html("b", {}, part) : part));

/** @param {string} heading @param {...(Node | string)} words */
const part = (heading, ...words) => html("div", {}, html("h3", { class: "head" }, heading), html("p", {}, ...words));

/** @param {Lesson} lesson */
function verdict({ id, answer }) {
  const { guess } = markOf(id);
  if (guess === answer) return `You predicted it: “${answer}”.`;
  return `${guess ? `You predicted “${guess}”. ` : ""}The answer is “${answer}”.`;
}

/** @param {Lesson} lesson @param {Facts} facts @param {Lesson | undefined} next */
export function outcomeOf(lesson, facts, next) {
  const surprise = holds(lesson.expect, facts)
    ? []
    : [
        " ",
        html("b", { class: "surprise" }, "Your run went against the usual result."),
        ` ${filled(lesson.against, facts)} That is why one run proves little.`,
      ];
  const judge = lesson.ask.startsWith("arena") ? "arena" : "lab";
  return [
    part("In your run", ...emphasised(filled(lesson.happened, facts)), ...surprise),
    part("Over many runs", html("b", {}, verdict(lesson)), " ", ...emphasised(lesson.general)),
    part("Why", ...emphasised(lesson.why)),
    html(
      "p",
      { class: "row onward" },
      html("a", { href: lesson.ask }, `Was it luck? Ask the ${judge}`),
      html("a", { href: startOf(lesson) }, "Try again"),
      html(
        "a",
        { href: next ? startOf(next) : "lessons#challenges", class: "call primary" },
        next ? `Next: ${next.title}` : "On to the challenges",
      ),
    ),
  ];
}
