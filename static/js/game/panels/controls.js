// The settings and the transport: each control sends a command, and shows what the server confirms.

import { all, byId, setText } from "../../common/dom.js";
import { edit, send } from "../net/connection.js";
import { isRunning, modelOf, settingsOf, shownRound } from "../shown.js";
import { dispatch, state, watch } from "../store.js";
import { showProblem } from "./banners.js";

const EDITS = new Set(["reset", "undo", "redo"]);
const play = byId("play", HTMLButtonElement);
const speed = byId("speed", HTMLInputElement);
const world = byId("world", HTMLSelectElement);
const seed = byId("seed", HTMLInputElement);
const gate = byId("gate-toggle", HTMLInputElement);
const frozen = byId("frozen", HTMLInputElement);

export function togglePlay() {
  if (shownRound()) return;
  send({ type: isRunning() ? "pause" : "start" });
  dispatch("rewoundBy", 0);
}

function showSettings() {
  const { settings, rules } = state;
  if (!settings || !rules) return;
  byId("undo", HTMLButtonElement).disabled = !settings.can_undo;
  byId("redo", HTMLButtonElement).disabled = !settings.can_redo;
  if (state.unconfirmed.length) return; // These settings are already out of date.
  world.value = settings.world;
  if (document.activeElement !== seed) seed.value = String(settings.seed);
  byId("refit").hidden = ![0, 1].some((seat) => modelOf(seat)?.refits);
  gate.checked = Boolean(settingsOf()?.gate);
  gate.ariaChecked = String(gate.checked);
  frozen.checked = settings.frozen;
  speed.max = String(rules.max_speed);
  speed.value = String(state.pace ?? rules.default_speed);
  setText("speed-shown", settings.speed === null ? "max" : `${settings.speed}/s`);
  byId("turbo").ariaPressed = String(settings.speed === null);
}

function showTransport() {
  setText("play", isRunning() ? "Pause" : "Start");
  play.classList.toggle("running", isRunning());
  for (const button of all("#play, #play-yourself, #compare, [data-command=step], .learning button")) {
    const canPause = button === play && isRunning();
    button.toggleAttribute("disabled", state.link !== "live" || (state.compiling && !canPause));
  }
}

function changeSeed() {
  const typed = seed.value.trim();
  if (/^\d+$/.test(typed) && Number.isSafeInteger(Number(typed))) {
    if (Number(typed) !== state.settings?.seed) edit({ type: "seed", seed: Number(typed) });
    return;
  }
  showProblem(`The seed must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER.toLocaleString("en")}.`);
  seed.value = String(state.settings?.seed ?? "");
}

export function mountControls() {
  play.addEventListener("click", togglePlay);
  for (const button of all("[data-command]")) {
    const type = button.dataset.command ?? "";
    button.addEventListener("click", () => (EDITS.has(type) ? edit : send)({ type }));
  }
  world.addEventListener("change", () => edit({ type: "world", world: world.value }));
  seed.addEventListener("change", changeSeed);
  gate.addEventListener("change", () => edit({ type: "gate", seat: state.picked, on: gate.checked }));
  frozen.addEventListener("change", () => edit({ type: "frozen", on: frozen.checked }));
  speed.addEventListener("input", () => edit({ type: "speed", ticks_per_second: speed.valueAsNumber }));
  byId("turbo").addEventListener("click", () =>
    edit({ type: "speed", ticks_per_second: state.settings?.speed === null ? speed.valueAsNumber : null }),
  );

  watch(() => [state.rules, state.settings, state.unconfirmed, state.picked], showSettings);
  watch(() => [isRunning(), state.link, state.compiling], showTransport);
}
