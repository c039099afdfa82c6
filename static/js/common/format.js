// Numbers as people read them. A missing one is a dash.

/** @param {number | null} value @param {number} [digits] */
export function fixed(value, digits = 2) {
  if (value === null) return "–";
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

/** @param {number | null} value @param {number} [digits] */
export const signed = (value, digits = 2) => (value !== null && value > 0 ? "+" : "") + fixed(value, digits);

/** @param {number | null} share @param {number} [digits] */
export const percent = (share, digits = 0) => (share === null ? "–" : `${fixed(share * 100, digits)}%`);

/** @param {number | null} low @param {number | null} high @param {number} [digits] */
export const range = (low, high, digits = 2) =>
  low === null ? "–" : `${fixed(low, digits)} to ${fixed(high, digits)}`;

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** How many decimals it takes to write a round number, such as an axis's. @param {number} value */
export const decimalsOf = (value) => String(value).split(".")[1]?.length ?? 0;
