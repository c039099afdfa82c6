// The page's one state. Only `dispatch` changes it; views redraw once per animation frame.

import { INITIAL, reduce } from "./state.js";

/** @import {Details, State} from "./state.js" */

/** @type {State} */
export let state = INITIAL;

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

function schedule() {
  if (!scheduled) requestAnimationFrame(redraw);
  scheduled = true;
}

/** @template {keyof Details} Name @param {Name} name @param {Details[Name]} detail */
export function dispatch(name, detail) {
  state = reduce(state, name, detail);
  schedule();
}

/** Calls `draw` whenever one of the inputs has changed. @param {() => unknown[]} inputs @param {() => void} draw */
export function watch(inputs, draw) {
  views.push({ inputs, draw, drawn: null });
  schedule();
}

// On reload and Back, browsers put old values into the controls and send no event. The state overrules them.
addEventListener("pageshow", () => {
  for (const view of views) view.drawn = null;
  schedule();
});
