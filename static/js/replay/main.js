// A replay: one episode, carried in the page itself, on the game page's board and bars.

import { byId, onRadio, setText, showRules } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { Board } from "../game/board/board.js";
import { bytesOf } from "../game/net/protocol.js";
import { Bars, describeChoice } from "../game/seat/bars.js";
import { showTally } from "../game/seat/tally.js";

/** @import {Frame, Move} from "../game/net/protocol.js" */
/** @import {Scene} from "../game/board/scenes.js" */

const packed = new Blob([bytesOf(byId("episode").textContent ?? "")]).stream();
/** @type {{frames: Frame[], moves: Move[], sensorRadius: number, regret: number}} */
const { frames, moves, sensorRadius, regret } = await new Response(
  packed.pipeThrough(new DecompressionStream("gzip")),
).json();
const last = frames.length - 1;

const position = byId("position", HTMLInputElement);
const pace = byId("pace", HTMLSelectElement);
const board = new Board(byId("board", HTMLCanvasElement));
const bars = new Bars(byId("bars"), moves, { onAim: (aimed) => update({ aimed }) });

/** `still` is true after a jump, which is not played out.
 * @type {{tick: number, playing: boolean, still: boolean, mode: Scene["mode"], aimed: number | null}} */
const state = { tick: 0, playing: false, still: true, mode: "both", aimed: null };
let timer = 0;

/** @param {Partial<typeof state>} change */
function update(change) {
  const { tick, playing, still, mode, aimed } = Object.assign(state, change);
  const [frame, speed] = [frames[tick], playing ? Number(pace.value) : 0];
  const shown = frames.slice(0, tick + 1).reverse();
  board.show({ frames: shown, moves, sensorRadius, speed, still, mode, aimed, clear: tick === 0 });
  bars.show(frame);
  position.valueAsNumber = tick;
  setText("toggle", playing ? "Pause" : "Play");
  setText("said", describeChoice(frame, moves));
  showTally(frame);
}

/** Shows a tick, and carries on from it if `playing`. @param {number} wanted */
function goTo(wanted, playing = false) {
  const tick = Math.min(Math.max(wanted, 0), last);
  update({ tick, playing: playing && tick < last, still: tick !== state.tick + 1 });
  clearTimeout(timer);
  if (state.playing) timer = setTimeout(() => goTo(tick + 1, true), 1000 / Number(pace.value));
}

const toggle = () => (state.playing ? goTo(state.tick) : goTo(state.tick === last ? 0 : state.tick + 1, true));
const back = () => goTo(state.tick - 1);
const forward = () => goTo(state.tick + 1);
/** @type {Record<string, () => void>} */
const KEYS = { " ": toggle, ArrowLeft: back, ArrowRight: forward };

for (const [id, act] of Object.entries({ toggle, back, forward })) byId(id).addEventListener("click", act);
position.addEventListener("input", () => goTo(position.valueAsNumber));
onRadio("views", (mode) => update({ mode }));
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const hasOwnUse = key === " " ? "button, select" : "input, select, .move";
  if (!KEYS[key] || event.altKey || event.metaKey || /** @type {Element} */ (target).matches(hasOwnUse)) return;
  event.preventDefault();
  KEYS[key]();
});

position.max = String(last);
byId("ban-key").hidden = !frames.some(({ gate }) => gate?.fired);
showRules({ max_ticks: last });
setText("ending", `It ends with ${frames[last].gold_dug} gold and a regret of ${fixed(regret)}.`);
goTo(0);
