// The strategy comparison: results follow the form, which a preset fills in.

import { randomSeed } from "../common/address.js";
import { all, byId, html, setText } from "../common/dom.js";
import { ask, Latest, messageOf } from "../common/requests.js";
import { Lineup } from "./lineup.js";
import { PRESETS } from "./presets.js";
import { awaitReport, mountReport, showProblem, showReport } from "./report.js";
import { AddressedForm, remember, settings } from "./settings.js";

/** @typedef {import("./settings.js").Values} Values */

const job = new Latest();
const form = new AddressedForm(byId("strategies", HTMLFormElement), run, { policies: "" });
/** @type {Lineup | undefined} */
let lineup;

/** A preset sets everything but the seed. @param {string} name @returns {Values} */
const valuesOf = (name) => ({ ...form.defaults, ...PRESETS[name].values, seed: form.values.seed });

/** @param {Values} values */
function run(values) {
  const isShown = (/** @type {string} */ name) =>
    Object.entries(valuesOf(name)).every(([field, value]) => values[field] === value);
  const preset = Object.keys(PRESETS).find(isShown);
  for (const button of all("#presets button"))
    button.setAttribute("aria-pressed", `${button.dataset.preset === preset}`);
  setText("lesson", preset ? PRESETS[preset].lesson : "Your own experiment. To share it, copy this page's address.");
  byId("more", HTMLDetailsElement).open ||= all("#more [name]").some((field) => {
    const name = field.getAttribute("name") ?? "";
    return values[name] !== form.defaults[name];
  });
  lineup?.show(values);
  awaitReport();
  const question = { ...values, policies: values.policies || null };
  job.start("bandits", question, showReport, showProblem, (words) => setText("place", words));
}

/** Brings the charts into view, with `heading` above them, unless they are there already. @param {string} heading */
function lookAtResults(heading) {
  const { top } = byId("comparison").getBoundingClientRect();
  if (top < 0 || top > innerHeight - 300) byId(heading).scrollIntoView();
}

export async function mountStrategies() {
  mountReport();
  for (const [name, { label }] of Object.entries(PRESETS)) {
    const button = html("button", { type: "button", "data-preset": name }, label);
    button.addEventListener("click", () => {
      byId("more", HTMLDetailsElement).open = false;
      form.change(valuesOf(name));
      lookAtResults("presets");
    });
    byId("presets").append(button);
  }
  form.form.addEventListener("submit", () => {
    run(form.values);
    lookAtResults("lesson");
  });
  byId("new-seed").addEventListener("click", () => form.change({ seed: String(randomSeed()) }));

  const preset = settings.get("preset");
  const known = preset !== null && Object.hasOwn(PRESETS, preset);
  form.start(known ? PRESETS[preset].values : {});
  if (known) {
    remember({ preset: null });
    form.change({});
    byId("presets").scrollIntoView();
  } else if (preset !== null) {
    setText("lesson", `There is no preset "${preset.slice(0, 40)}"; choose from ${Object.keys(PRESETS).join(", ")}.`);
  }
  try {
    lineup = new Lineup(await ask("policies"), (policies) => form.change({ policies }));
    lineup.show(form.values);
  } catch (error) {
    showProblem(messageOf(error));
  }
}
