// The choice of model: the four as radio buttons, and everyone else under Other.

import { byId, checkRadio, html, onRadio, setText } from "../../common/dom.js";
import { edit } from "../net/connection.js";
import { SEAT_LETTERS } from "../seat/seat.js";
import { isRace, settingsOf } from "../shown.js";
import { state, watch } from "../store.js";

const otherChosen = byId("other-chosen", HTMLInputElement);
const other = byId("other-model", HTMLSelectElement);

/** @param {boolean} featured */
const modelsThatAre = (featured) => state.rules?.models.filter((model) => model.featured === featured) ?? [];

function listModels() {
  const choices = modelsThatAre(true).map(({ name, label, summary }) =>
    html(
      "label",
      { class: "model", title: `${summary}. Switching starts a new run` },
      html("input", { type: "radio", name: "model", value: name, "aria-label": label }),
      html("b", {}, label),
      html("span", { class: "note" }, summary),
    ),
  );
  byId("featured-models").replaceChildren(...choices);
  other.replaceChildren(
    html("option", { value: "", disabled: true }, "Other…"),
    ...modelsThatAre(false).map(({ name, label }) => html("option", { value: name }, label)),
  );
}

function showChoice() {
  setText("models-title", isRace() ? `Model of digger ${SEAT_LETTERS[state.picked]}` : "Model");
  if (state.unconfirmed.length) return; // The settings are already out of date.
  const name = settingsOf()?.model ?? "";
  const listed = modelsThatAre(false).find((model) => model.name === name);
  otherChosen.value = (listed ?? modelsThatAre(false)[0])?.name ?? "none";
  checkRadio("models", name);
  other.value = listed?.name ?? "";
  setText("other-summary", listed?.summary ?? "");
}

export function mountModels() {
  onRadio("models", (model) => edit({ type: "model", seat: state.picked, model })); // The list's changes bubble up to here too.
  watch(() => [state.rules], listModels);
  watch(() => [state.rules, state.settings, state.unconfirmed, state.picked, isRace()], showChoice);
}
