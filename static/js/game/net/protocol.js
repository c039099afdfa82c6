// The shapes of the server's messages. web/live/messages.py and formats/frames.py describe each field.

/**
 * @typedef {{kind: string, heading: string, path: number[]}} Move
 * @typedef {string | number | boolean} Value
 * @typedef {{name: string, kind: "number" | "whole" | "switch" | "names" | "text", default: Value, label: string,
 *   meaning: string, symbol: string, low: number | null, high: number | null, logarithmic: boolean,
 *   words: string[]}} Setting
 * @typedef {{name: string, label: string, summary: string, featured: boolean, plans: boolean, refits: boolean,
 *   moves: Move[], terms: [string, string][], settings: Setting[]}} Model
 *
 * @typedef {{type: "hello", models: Model[], rules: Setting[], gate_terms: [string, string][], labels_to_fit: number,
 *   labels_per_class: number, max_labels: number, max_ticks: number, gold_reward: number, tick_cost: number,
 *   sensor_radius: number, default_speed: number, max_speed: number, max_file_kib: number}} Hello
 *
 * @typedef {{model: string, player: string, difference: string, gate: boolean, gate_mode: string | null,
 *   values: Record<string, Value>, tuned: Record<string, string>}} SeatSettings
 * @typedef {SeatSettings & {type: "settings", applied: number, rival: SeatSettings | null, world: string, seed: number,
 *   speed: number | null, frozen: boolean, address: Record<string, string>, departure: string | null,
 *   board: string | null, can_undo: boolean, can_redo: boolean, earlier_boards: string[]}} Settings
 *
 * @typedef {{episodes: number, seed: number, painting: string[] | null, rival?: Save,
 *   settings: {model: string, world: string, gate: boolean | string | null} & Record<string, unknown>}} Save
 * @typedef {{type: "replaced", applied: number, save: Save | null}} Replaced
 * @typedef {{type: "highlight", seat: number, frames: Frame[], others: (Frame | null)[]}} Highlight
 *
 * @typedef {{origin: number, action: number, first_pick: number, explored: boolean, reward: number,
 *   values: (number | null)[], banned: Record<number, number>, revalued: boolean, landings: number[],
 *   allowed: number[], terms: string[], weights: number[], features: string, plan: number[],
 *   bypassed: number[]}} Decision
 *
 * @typedef {{on: boolean, fitted: boolean, threshold: number, p: number | null, fired: boolean, fires: number,
 *   labels: number, positives: number, labels_missing: number, kind_missing: string, accuracy: number,
 *   balanced_accuracy: number, always_no_accuracy: number, inputs: number[], weights: number[]}} Gate
 *
 * @typedef {{tick: number, over: boolean, position: number, gold_total: number, gold_dug: number, stones: number,
 *   score: number, cells: string, belief: string, stone_belief: string, unseen: string}} View
 *
 * @typedef {View & {type: "frame", seq: number, applied: number, running: boolean, model: string, episode: number,
 *   world: string, start: number, marker: number | null, transitions_missing: number, decision: Decision | null,
 *   gate: Gate | null, game: number, outlook: Decision | null, highlights: string[], rival: Frame | null,
 *   standing: {episodes: number, regrets: number[]} | null, unrecorded?: boolean}} Frame
 *
 * @typedef {{board: string, agent_route: number[], agent_score: number, agent_gold: number, agent_stones: number,
 *   agent_episodes: number}} Outcome
 * @typedef {View & {type: "round", route: number[], reward: number, landings: number[],
 *   outcome: Outcome | null}} Round
 *
 * @typedef {{type: "curve", seat: number, label: string, points: number[][], span: number, worlds: string[],
 *   epsilons: number[][], yardsticks: Record<string, number>, gate_on_after: number | null, charts: string[],
 *   blown_up: string | null}} Curve
 * @typedef {{type: "weights", seat: number, names: string[], rows: [number, number[]][]}} Weights
 * @typedef {{reward: string, gamma: string, next_value: string, target: string, value: string, error: string,
 *   next_name: string, value_name: string, gradient_name: string, alpha: string | null, value_after: string | null,
 *   reward_name: string, changes: string[][], sweeps: number[]}} Worked
 * @typedef {{type: "update", seat: number, worked: Worked | null}} Update
 * @typedef {Curve | Weights | Update} ChartNews
 *
 * @typedef {Hello | Settings | Frame | Round | ChartNews | Replaced | Highlight
 *   | {type: "status", state: "compiling" | "ready"}
 *   | {type: "notice", message: string}
 *   | {type: "error", message: string, code: string}
 *   | {type: "save", save: Save}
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
