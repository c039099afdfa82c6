// The page's state, and every way in which it can change. Nothing here touches the page or the socket.

import { EMPTY_SEAT, hasMoved, withFrames, withHighlight } from "./seat/seat.js";

/** @import {Brush, ChartNews, Command, Frame, Hello, Highlight, Round, Settings} from "./net/protocol.js" */
/** @typedef {Readonly<typeof INITIAL>} State */

export const INITIAL = {
  link: /** @type {"connecting" | "live" | "lost" | "full"} */ ("connecting"),
  /** Whether the game is waiting for the compiler, as it may at a first launch. */
  compiling: false,
  rules: /** @type {Hello | null} */ (null),
  settings: /** @type {Settings | null} */ (null),
  /** The latest speed short of Turbo, to which leaving Turbo returns. */
  pace: /** @type {number | null} */ (null),
  /** Edits that the server has not confirmed. Strokes among them are drawn over the board. */
  unconfirmed: /** @type {Command[]} */ ([]),
  notice: /** @type {{message: string} | null} */ (null),
  /** The games that this tab has left, newest first. */
  shelf: /** @type {import("./net/shelf.js").Kept[]} */ ([]),

  seats: [EMPTY_SEAT],
  /** The seat that the panels follow. */
  picked: 0,
  /** How many frames before the present every seat is shown. */
  rewound: 0,

  /** The round's latest message and the one before it, newest first. Empty unless a person is playing. */
  turns: /** @type {Round[]} */ ([]),
  routes: /** @type {"you" | "agent" | "both"} */ ("both"),
  /** A finger cannot hover, so its first tap previews this move and its second makes it. */
  tapped: /** @type {number | null} */ (null),

  /** The open tab of the left card, by its panel's id; null for the first. */
  tool: /** @type {string | null} */ (null),
  /** The chosen tab of the chart card. */
  chart: "regret",
  view: /** @type {"world" | "belief" | "both"} */ ("both"),
  /** With no brush in hand, a finger on the board scrolls the page. */
  brush: /** @type {Brush | null} */ (null),
  brushSize: 1,
  /** The cells under the brush. */
  cursor: /** @type {number[]} */ ([]),
  /** The action that is being pointed at. */
  aimed: /** @type {number | null} */ (null),
  askingWhy: false,
  /** The action that "why" sets beside the chosen one; null for the runner-up. */
  compared: /** @type {number | null} */ (null),
};

/** Actions are numbered by the model, so they mean nothing to another. */
const NO_ACTIONS = { aimed: null, compared: null };

/** Each action gives the fields that it changes.
 * @satisfies {Record<string, (state: State, detail: any) => Partial<State>>} */
const ACTIONS = {
  compilingChanged: (_, /** @type {boolean} */ compiling) => ({ compiling }),
  disconnected: (_, /** @type {"lost" | "full"} */ link) => ({ link, compiling: false, turns: [], tapped: null }),
  rulesArrived: (_, /** @type {Hello} */ rules) => ({ rules, ...NO_ACTIONS }),
  settingsArrived: ({ pace }, /** @type {Settings} */ settings) => ({ settings, pace: settings.speed ?? pace }),
  frameArrived(state, /** @type {Frame} */ frame) {
    const frames = frame.rival ? [frame, frame.rival] : [frame];
    const lasts = state.seats.map((seat) => seat.frames.at(-1));
    const picked = Math.min(state.picked, frames.length - 1);
    return {
      link: "live",
      seats: withFrames(state.seats, frames),
      picked,
      rewound: frame.running || frames.some((own, seat) => hasMoved(lasts[seat], own)) ? 0 : state.rewound,
      turns: state.turns.length ? [] : state.turns,
      tapped: null,
      ...(lasts[state.picked]?.model === frames[picked].model ? {} : NO_ACTIONS),
    };
  },
  highlightArrived: ({ seats }, /** @type {Highlight} */ highlight) =>
    seats[highlight.seat]?.frames.length ? withHighlight(seats, highlight) : {},
  chartArrived(state, /** @type {ChartNews} */ news) {
    const seats = [...state.seats];
    seats[news.seat] = { ...(seats[news.seat] ?? EMPTY_SEAT), [news.type]: news };
    return { seats };
  },
  roundArrived: ({ turns }, /** @type {Round} */ round) => ({
    turns: round.tick ? [round, ...turns.slice(0, 1)] : [round],
    rewound: 0,
    askingWhy: false,
    tapped: null,
  }),
  noticeGiven: (_, /** @type {string} */ message) => ({ notice: { message } }),
  shelfChanged: (_, /** @type {State["shelf"]} */ shelf) => ({ shelf }),

  editSent: ({ unconfirmed, view }, /** @type {Command} */ command) => ({
    unconfirmed: [...unconfirmed, command],
    rewound: 0,
    view: command.type === "paint" && view === "belief" ? "both" : view, // There the paint would be invisible.
  }),
  editsQueued: (_, /** @type {Command[]} */ unconfirmed) => ({ unconfirmed }),
  editsConfirmed: ({ unconfirmed }, /** @type {number} */ applied) => ({
    unconfirmed: unconfirmed.filter(({ id = 0 }) => id > applied),
  }),

  seatPicked: (_, /** @type {number} */ picked) => ({ picked, ...NO_ACTIONS }),
  rewoundBy: (_, /** @type {number} */ rewound) => ({ rewound }),
  toolChosen: (_, /** @type {string} */ tool) => ({ tool }),
  chartChosen: (_, /** @type {string} */ chart) => ({ chart }),
  viewChosen: (_, /** @type {State["view"]} */ view) => ({ view }),
  routesChosen: (_, /** @type {State["routes"]} */ routes) => ({ routes }),
  brushChosen: (_, /** @type {Brush | null} */ brush) => ({ brush }),
  brushSized: (_, /** @type {number} */ brushSize) => ({ brushSize }),
  cursorMoved: (_, /** @type {number[]} */ cursor) => ({ cursor }),
  moveAimed: (_, /** @type {number | null} */ aimed) => ({ aimed }),
  moveTapped: (_, /** @type {number} */ tapped) => ({ tapped }),
  moveCompared: (_, /** @type {number} */ compared) => ({ askingWhy: true, compared }),
  whyShown: (_, /** @type {boolean} */ askingWhy) => ({ askingWhy, compared: null }),
};

/** @typedef {{[Name in keyof typeof ACTIONS]: Parameters<(typeof ACTIONS)[Name]>[1]}} Details */

/** @template {keyof Details} Name
 * @param {State} state @param {Name} name @param {Details[Name]} detail @returns {State} */
export const reduce = (state, name, detail) => ({ ...state, ...ACTIONS[name](state, /** @type {never} */ (detail)) });
