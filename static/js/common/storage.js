// Browser storage, which may be disabled, full or corrupt. Every key holds JSON.

/** @typedef {{area: "localStorage" | "sessionStorage", key: string}} Place */

/** This tab's address, settings and unconfirmed edits. @type {Place} */
export const TAB = { area: "sessionStorage", key: "mob.1.tab" };
/** This tab's latest save. @type {Place} */
export const SAVE = { area: "sessionStorage", key: "mob.1.save" };
/** The games that this tab has left, newest first, each as a TAB with its `save`. @type {Place} */
export const SHELF = { area: "sessionStorage", key: "mob.1.shelf" };
/** One such game, as release 0.1 kept it. It is moved to the SHELF. @type {Place} */
export const LEFT_BEHIND = { area: "sessionStorage", key: "mob.1.left" };
/** This tab's slot machines. @type {Place} */
export const SLOTS = { area: "sessionStorage", key: "mob.1.slots" };
/** Each lesson's prediction, and whether it was finished. @type {Place} */
export const LESSONS = { area: "localStorage", key: "mob.1.lessons" };
/** How far this tab's runs of lessons have got. @type {Place} */
export const LESSON_RUNS = { area: "sessionStorage", key: "mob.1.lesson-runs" };
/** The last painting of any tab, packed as in a link. @type {Place} */
export const PAINTING = { area: "localStorage", key: "mob.1.painting" };
/** The diggers beaten, the deals revealed, and the boards painted to stump them. @type {Place} */
export const CHALLENGES = { area: "localStorage", key: "mob.1.challenges" };

/** @param {Place} place @returns {any} What is stored, or null. */
export function recall({ area, key }) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Place} place @param {unknown} value @returns {boolean} Whether it was stored. */
export function keep({ area, key }, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {Place} place */
export function forget({ area, key }) {
  try {
    window[area].removeItem(key);
  } catch {
    // Storage is disabled, so it holds nothing.
  }
}

/** @returns {string | null} */
export function lastPainting() {
  const packed = recall(PAINTING);
  return typeof packed === "string" ? packed : null;
}

/** Points links to the game at this tab's own, since any other address would start afresh. */
export function linkToOwnGame() {
  const address = recall(TAB)?.address;
  if (typeof address !== "string") return;
  for (const link of document.querySelectorAll('a[href="./"]')) link.setAttribute("href", `./?${address}`);
}
