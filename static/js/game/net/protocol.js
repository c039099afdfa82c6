// The shapes of the server's messages. web/live/messages.py describes each field.

/**
 * @typedef {{kind: string, heading: string, path: number[]}} Move
 * @typedef {{name: string, label: string, summary: string, plans: boolean, moves: Move[],
 *   terms: [string, string][]}} Model
 *
 * @typedef {{type: "hello", models: Model[], gate_terms: [string, string][], gate_threshold: number,
 *   labels_to_fit: number, labels_per_class: number, max_ticks: number, sensor_radius: number}} Hello
 *
 * @typedef {{type: "settings", applied: number, model: string, world: string, seed: number, speed: number | null,
 *   gate: boolean, gate_chosen: boolean, frozen: boolean, board: string | null, can_undo: boolean,
 *   can_redo: boolean, earlier_boards: string[]}} Settings
 *
 * @typedef {{origin: number, action: number, first_pick: number, explored: boolean, reward: number,
 *   values: (number | null)[], landings: number[], allowed: number[], weights: number[], features: string,
 *   plan: number[], bypassed: number[]}} Decision
 *
 * @typedef {{on: boolean, fitted: boolean, p: number | null, fired: boolean, fires: number, labels: number,
 *   positives: number, accuracy: number, balanced_accuracy: number, always_no_accuracy: number,
 *   inputs: number[], weights: number[]}} Gate
 *
 * @typedef {{tick: number, over: boolean, position: number, gold_total: number, gold_dug: number, stones: number,
 *   score: number, cells: string, belief: string, stone_belief: string}} View
 *
 * @typedef {View & {type: "frame", seq: number, applied: number, running: boolean, model: string, episode: number,
 *   world: string, marker: number | null, transitions_missing: number, decision: Decision | null,
 *   gate: Gate, game: number, rival?: Frame | null}} Frame
 *
 * @typedef {{board: string, agent_route: number[], agent_score: number, agent_gold: number, agent_stones: number,
 *   agent_episodes: number}} Outcome
 * @typedef {View & {type: "round", route: number[], reward: number, landings: number[],
 *   outcome: Outcome | null}} Round
 *
 * @typedef {{type: "curve", points: number[][], span: number, gate_fitted_after: number | null,
 *   seat?: number}} Curve
 *
 * @typedef {Hello | Settings | Frame | Round | Curve
 *   | {type: "status", state: "compiling" | "ready"}
 *   | {type: "notice", message: string}
 *   | {type: "error", message: string, code: string}
 *   | {type: "save", save: {episodes: number}}
 *   | {type: "file", name: string, text: string, notice: string}} Message
 *
 * @typedef {"gold" | "stone" | "erase" | "start"} Brush
 * @typedef {{type: string, id?: number, brush?: Brush, cells?: number[], [field: string]: unknown}} Command
 */

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Move} move @param {number} landing */
export const pathOf = (move, landing) => move.path.map((offset) => landing + offset);

/** @param {string} kind */
export const kindName = (kind) => (Number(kind) ? `leap ${kind}` : kind);

/** @param {Move} move */
export const moveName = (move) => `${kindName(move.kind)} ${move.heading}`;
