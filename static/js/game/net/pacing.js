// A busy server or network delivers a game's moves in bunches. This spreads them out again, so that each is seen.

/** @import {Frame, Message} from "./protocol.js" */

const MOST_HELD = 10;
const CATCH_UP = 0.75; // Held frames come this share of a tick apart, so that the page gains on the game.
const UNHURRIED = ["save", "curve", "weights", "update"];

/**
 * Only a plain next move is ever held. Any answer to a command first lets all held frames through.
 * @param {(message: Message) => void} deliver @param {() => number | null | undefined} ticksASecond
 */
export function evenPace(deliver, ticksASecond) {
  /** @type {Frame[]} */
  const held = [];
  /** @type {Frame | undefined} */
  let newest;
  let deliveredAt = 0;
  let alarm = 0;

  /** @param {number} keep How many may stay. */
  function release(keep) {
    clearTimeout(alarm);
    const gap = (1000 * CATCH_UP) / (ticksASecond() ?? Infinity);
    while (held.length > keep || (held.length && performance.now() >= deliveredAt + gap)) {
      deliveredAt = performance.now();
      deliver(/** @type {Frame} */ (held.shift()));
    }
    if (held.length) alarm = setTimeout(release, deliveredAt + gap - performance.now(), MOST_HELD);
  }

  return {
    /** @param {Message} message */
    take(message) {
      if (message.type !== "frame") {
        if (!UNHURRIED.includes(message.type)) release(0);
        return deliver(message);
      }
      const isNextMove = message.running && message.applied === newest?.applied && message.tick === newest.tick + 1;
      newest = message;
      held.push(message);
      release(isNextMove ? MOST_HELD : 0);
    },
    flush: () => release(0),
  };
}
