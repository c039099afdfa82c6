// Lessons on the game page: the facts that its state gives them.

import { byId } from "../common/dom.js";
import { rememberTab } from "../game/net/autosave.js";
import { edit } from "../game/net/connection.js";
import { RECENT_EPISODES } from "../game/seat/seat.js";
import { framesOf } from "../game/shown.js";
import { dispatch, state, watch } from "../game/store.js";
import { mountStrip } from "./strip.js";

/** @import {Sight} from "./course.js" */

/** @param {import("../game/seat/seat.js").Seat} seat @param {number} index @returns {[string, number][]} */
function factsOfSeat({ curve, weights }, index) {
  const recent = curve?.points.slice(-Math.ceil(RECENT_EPISODES / curve.span)) ?? [];
  const inRace = framesOf(0).at(-1)?.standing?.regrets[index]; // Over the episodes that both have finished.
  const latestWeights = state.chart === "weights" ? weights?.rows.at(-1)?.[1] : undefined;
  const facts = {
    regret: inRace ?? recent.reduce((sum, [, regret]) => sum + regret, 0) / recent.length,
    second: curve?.span === 1 ? curve.points.find(([episode]) => episode === 1)?.[1] : undefined,
    weight: latestWeights && Math.max(...latestWeights.map(Math.abs)),
  };
  // Rounded as they are shown, so that the verdict agrees with the figures.
  return Object.entries(facts).flatMap(([name, value]) =>
    value === undefined || Number.isNaN(value) ? [] : [[`${name}_${"ab"[index]}`, Number(value.toFixed(1))]],
  );
}

/** Nothing while the settings and the frame may belong to different games. @returns {Sight | undefined} */
function sight() {
  const [{ settings, seats, link, unconfirmed }, frame] = [state, framesOf(0).at(-1)];
  if (!settings || !frame || link !== "live" || unconfirmed.length || frame.applied < settings.applied) return;
  const { seed, speed: _, ...address } = settings.address;
  const finished = seats.map((_, seat) => framesOf(seat).at(-1) ?? frame).map((own) => own.episode + Number(own.over));
  const facts = {
    episodes: Math.min(...finished),
    running: Number(frame.running),
    fires: frame.gate?.fires ?? 0,
    weights_open: Number(state.chart === "weights"),
    ...Object.fromEntries(seats.flatMap(factsOfSeat)),
  };
  return { seed, address, facts };
}

/** On a phone it may be a screen away, or behind a tab. @param {HTMLElement} control */
function showEffectOf(control) {
  const card = control.closest("#learning-card");
  if (card?.matches("[hidden]")) dispatch("toolChosen", card.id);
  const effect = card ?? (control.closest(".transport") ? byId("boards") : control);
  // Once the panel has been drawn, and a tab has done its own scrolling.
  requestAnimationFrame(() => effect.scrollIntoView({ block: "nearest" }));
}

export const mountLesson = () =>
  mountStrip({
    page: "./",
    follow: (onSight) =>
      watch(
        () => [state.seats, state.settings, state.chart, state.link, state.unconfirmed],
        () => {
          const now = sight();
          if (now) onSight(now);
        },
      ),
    set(name, value) {
      dispatch("seatPicked", 0);
      edit({ type: "tune", seat: 0, settings: { [name]: value } });
    },
    showEffectOf,
    onLeft: rememberTab,
  });
