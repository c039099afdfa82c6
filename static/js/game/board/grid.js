// Cells as geometry.

export const SIZE = 30;

/** A board is a string with a symbol for each cell. These are what the brushes leave. */
export const SYMBOLS = { gold: "G", stone: "S", erase: ".", start: "." };
export const BLANK = SYMBOLS.erase.repeat(SIZE * SIZE);

/** @typedef {[column: number, row: number]} Point In cells, from the board's top left corner. */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {number} cell @returns {Point} */
export const centreOf = (cell) => [(cell % SIZE) + 0.5, Math.floor(cell / SIZE) + 0.5];

/** @param {PointerEvent} event @param {HTMLElement} board @returns {Point} */
export function pointOf(event, board) {
  const { left, top, width, height } = board.getBoundingClientRect();
  return [((event.clientX - left) / width) * SIZE, ((event.clientY - top) / height) * SIZE];
}

/** The cells that a round brush covers on its way between two points, with no gaps. Size 1 is one cell.
 * @param {Point} from @param {Point} to @param {number} size */
export function cellsAlong(from, to, size) {
  const [x0, y0, x1, y1] = [...from, ...to].map(Math.floor);
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
  const reach = size - 1;
  /** @type {Set<number>} */
  const cells = new Set();
  for (let step = 0; step <= steps; step++) {
    const [x, y] = [Math.round(x0 + ((x1 - x0) * step) / steps), Math.round(y0 + ((y1 - y0) * step) / steps)];
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, SIZE - 1); row++) {
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, SIZE - 1); column++) {
        if (Math.hypot(row - y, column - x) < reach + 0.4) cells.add(row * SIZE + column);
      }
    }
  }
  return [...cells];
}
