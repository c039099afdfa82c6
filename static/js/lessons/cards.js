// The list of lessons: each card takes a prediction, and its link sets the lesson up.

import { byId, html, setText } from "../common/dom.js";
import { ask, messageOf } from "../common/requests.js";
import { startOf } from "./course.js";
import { mark, markOf } from "./progress.js";

/** @import {Lesson} from "./course.js" */

/** @param {Lesson} lesson @param {number} index */
function cardOf(lesson, index) {
  const { id, title, question, choices } = lesson;
  const { guess, done } = markOf(id);
  const options = choices.map((choice) => {
    const radio = html("input", { type: "radio", name: id, checked: choice === guess });
    radio.addEventListener("change", () => mark(id, { guess: choice }));
    return html("label", { class: "check" }, radio, choice);
  });
  const words = done ? "Try it again" : "Find out";
  const link = { href: startOf(lesson), "aria-label": `${words}: ${title}`, "data-testid": "lesson-link" };
  return html(
    "li",
    { class: "card lesson-card", id },
    html("h2", {}, html("span", { class: "muted" }, `${index + 1}`), title),
    html("fieldset", {}, html("legend", {}, question), ...options),
    html(
      "p",
      { class: "row spread" },
      html("a", { ...link, class: done ? "call" : "call primary" }, words),
      html("span", { class: "done" }, done ? "✓ Done" : ""),
    ),
  );
}

export async function mountCards() {
  try {
    /** @type {Lesson[]} */
    const lessons = await ask("lessons");
    const draw = () => byId("lessons").replaceChildren(...lessons.map(cardOf));
    draw();
    // The cards have just pushed down whatever the address points at.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
    addEventListener("pageshow", ({ persisted }) => persisted && draw());
  } catch (error) {
    setText("lessons-problem", messageOf(error));
  }
}
