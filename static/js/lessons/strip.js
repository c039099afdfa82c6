// The strip that guides a lesson on the game page or in the bandit lab. Its height is fixed, so nothing moves.

import { addressParameters } from "../common/address.js";
import { all, html } from "../common/dom.js";
import { ask, messageOf } from "../common/requests.js";
import { advanced, factsOf, filled, hasStrayed, startOf } from "./course.js";
import { keepRun, mark, markOf, runOf } from "./progress.js";
import { emphasised, outcomeOf } from "./words.js";

/** @import {Lesson, Sight, Step} from "./course.js" */
/**
 * @typedef {object} Host The page that a lesson runs on.
 * @property {string} page How a lesson's setup begins.
 * @property {(onSight: (sight: Sight) => void) => void} follow
 * @property {(control: HTMLElement) => void} showEffectOf
 * @property {(name: string, value: number) => void} [set]
 * @property {() => void} [onLeft] The address has lost its lesson.
 *
 * @typedef {{text: string, place: string, choices?: string[], action?: [string, () => void], pointed?: string[]}} View
 */

/** A button or tab by its words, or a setting's field by the setting's name. @param {string} name */
const controlNamed = (name) =>
  all("main :is(button, input)").find((each) => each.textContent === name || each.dataset.testid === `setting-${name}`);

class Strip {
  title = html("h2", {}, "Lesson");
  place = html("span", { class: "note", role: "status" });
  words = html("p", { class: "say", role: "status", tabindex: -1 });
  choices = html("div", { class: "row guesses" });
  button = html("button", { type: "button", class: "primary", hidden: true });
  leave = html("button", { type: "button", class: "leave", "aria-label": "Leave the lesson", title: "Leave it" }, "×");
  outcome = html("section", { class: "outcome", "aria-label": "What happened", tabindex: 0, hidden: true });
  element = html(
    "section",
    { class: "lesson-strip", "aria-label": "Lesson" },
    html(
      "div",
      { class: "bar" },
      html("header", {}, this.title, this.place),
      this.words,
      this.choices,
      this.button,
      this.leave,
    ),
    this.outcome,
  );
  #drawn = "";

  /** @param {View} view @param {(choice: string) => void} [onChoice] */
  show(view, onChoice) {
    const { text, place, choices = [], action, pointed = [] } = view;
    this.button.onclick = action?.[1] ?? null;
    if (this.#drawn === JSON.stringify(view)) return;
    this.#drawn = JSON.stringify(view);
    const hadFocus = this.element.contains(document.activeElement);
    this.place.textContent = place;
    if (this.words.textContent !== text.replaceAll("**", "")) this.words.replaceChildren(...emphasised(text));
    const buttons = choices.map((choice) => html("button", { type: "button" }, choice));
    for (const button of buttons) button.addEventListener("click", () => onChoice?.(button.textContent));
    this.choices.replaceChildren(...buttons);
    this.button.hidden = !action;
    this.button.textContent = action?.[0] ?? "";
    for (const control of all(".pointed")) control.classList.remove("pointed");
    for (const name of pointed) controlNamed(name)?.classList.add("pointed");
    const lostFocus = !this.element.contains(document.activeElement) || document.activeElement?.matches("[hidden]");
    if (hadFocus && (lostFocus || document.activeElement === this.words))
      (action ? this.button : this.words).focus({ preventScroll: true });
  }
}

/** @param {Step} step @param {Host} host */
function perform({ press, set }, host) {
  for (const control of press.map(controlNamed)) control?.click();
  for (const [name, value] of Object.entries(set)) host.set?.(name, value);
  const last = [...press, ...Object.keys(set)].flatMap((name) => controlNamed(name) ?? []).at(-1);
  if (last) host.showEffectOf(last);
}

/** @param {Strip} strip @param {Lesson} lesson @param {Lesson | undefined} next @param {Host} host */
function guide(strip, lesson, next, host) {
  const { id, steps } = lesson;
  /** The seed of the run whose outcome has been written. */
  let concluded = "";

  /** @param {Sight} sight */
  function draw(sight) {
    if (!strip.element.isConnected) return;
    const before = runOf(id, sight.seed);
    const run = advanced(lesson, before, sight);
    if (run !== before) keepRun(id, sight.seed, run);
    const step = steps[run.step];
    if (!step) return conclude(sight, run.facts);
    [concluded, strip.outcome.hidden] = ["", true];
    if (hasStrayed(step, sight)) {
      const text = "The game's settings are no longer this lesson's. Change them back, or start it afresh.";
      return strip.show({ text, place: "Paused", action: ["Set it up again", () => location.assign(startOf(lesson))] });
    }
    if (!run.step && !markOf(id).guess) {
      return strip.show({ text: lesson.question, place: "First, predict", choices: lesson.choices }, (guess) => {
        mark(id, { guess });
        draw(sight);
      });
    }
    const pointed = [...step.press, ...Object.keys(step.set)].filter(controlNamed);
    strip.show({
      text: filled(step.say, factsOf(lesson, run, sight.facts)),
      place: `Step ${run.step + 1} of ${steps.length}`,
      action: pointed.length ? ["Do it for me", () => perform(step, host)] : undefined,
      pointed,
    });
  }

  /** @param {Sight} sight @param {import("./course.js").Facts} facts */
  function conclude(sight, facts) {
    if (concluded !== sight.seed) {
      [concluded, strip.outcome.hidden] = [sight.seed, false];
      mark(id, { done: true });
      strip.outcome.replaceChildren(...outcomeOf(lesson, facts, next));
    }
    const toggle = () => {
      strip.outcome.hidden = !strip.outcome.hidden;
      conclude(sight, facts);
    };
    const label = strip.outcome.hidden ? "Show the result" : "Hide the result";
    strip.show({ text: lesson.question, place: "Finished", action: [label, toggle] });
  }

  strip.title.textContent = lesson.title;
  host.follow(draw);
}

/** Does nothing unless the address names a lesson. @param {Host} host */
export async function mountStrip(host) {
  const id = addressParameters().get("lesson");
  if (!id) return;
  const strip = new Strip();
  all(".top")[0].after(strip.element);
  strip.leave.addEventListener("click", () => {
    strip.show({ text: "", place: "" });
    strip.element.remove();
    const address = new URL(location.href);
    address.searchParams.delete("lesson");
    history.replaceState(null, "", address);
    host.onLeft?.();
    all("nav a[href=lessons]")[0].focus({ preventScroll: true });
  });
  try {
    /** @type {Lesson[]} */
    const lessons = await ask("lessons");
    const index = lessons.findIndex((lesson) => lesson.id === id);
    if (index < 0) throw new Error(`There is no lesson “${id.slice(0, 40)}”.`);
    if (lessons[index].setup.startsWith(host.page)) guide(strip, lessons[index], lessons[index + 1], host);
    else location.replace(startOf(lessons[index]));
  } catch (error) {
    strip.show({ text: messageOf(error), place: "", action: ["See the lessons", () => location.assign("lessons")] });
  }
}
