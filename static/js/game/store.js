// The page's one state. Anything may update it; views redraw once per animation frame.

/** @import {Brush, Command, Curve, Frame, Hello, Round, Settings} from "./protocol.js" */

const initial = {
  link: /** @type {"connecting" | "compiling" | "live" | "lost" | "full"} */ ("connecting"),
  rules: /** @type {Hello | null} */ (null),
  settings: /** @type {Settings | null} */ (null),
  curve: /** @type {Curve | null} */ (null),
  notice: /** @type {{message: string} | null} */ (null),
  /** The latest frames, oldest first. */
  frames: /** @type {Frame[]} */ ([]),
  /** An index into `frames` while looking back. */
  rewoundTo: /** @type {number | null} */ (null),
  /** Edits that the server has not confirmed. Strokes among them are drawn over the board. */
  unconfirmed: /** @type {Command[]} */ ([]),
  round: /** @type {Round | null} */ (null),
  routes: /** @type {"you" | "agent" | "both"} */ ("both"),
  view: /** @type {"world" | "belief" | "both"} */ ("both"),
  brush: /** @type {Brush} */ ("gold"),
  /** The cells under the brush. */
  cursor: /** @type {number[]} */ ([]),
  /** The action whose path is drawn on the board. */
  aimed: /** @type {number | null} */ (null),
  askingWhy: false,
  /** The action that "why" sets beside the chosen one; null for the runner-up. */
  compared: /** @type {number | null} */ (null),
};

/** @type {Readonly<typeof initial>} */
export const state = initial;

/** @type {{inputs: () => unknown[], draw: () => void, drawn: unknown[] | null}[]} */
const views = [];
let scheduled = false;

function redraw() {
  scheduled = false;
  for (const view of views) {
    const inputs = view.inputs();
    if (view.drawn?.every((input, index) => input === inputs[index])) continue;
    view.drawn = inputs;
    view.draw();
  }
}

/** @param {Partial<typeof initial>} changes */
export function update(changes) {
  Object.assign(state, changes);
  if (!scheduled) requestAnimationFrame(redraw);
  scheduled = true;
}

/** Calls `draw` whenever one of the inputs has changed. @param {() => unknown[]} inputs @param {() => void} draw */
export function watch(inputs, draw) {
  views.push({ inputs, draw, drawn: null });
}

/** @returns {Frame | undefined} */
const presentFrame = () => state.frames.at(-1);

/** @returns {Frame | undefined} */
export const shownFrame = () => state.frames.at(state.rewoundTo ?? -1);

export const isRunning = () => state.link === "live" && Boolean(presentFrame()?.running);

export const shownModel = () => state.rules?.models.find(({ name }) => name === presentFrame()?.model);

/** The move that a frame shows, if any. @param {Frame | undefined} frame */
export const moveOf = (frame) => (frame?.decision ? shownModel()?.moves[frame.decision.action] : undefined);
