// Experiments that are one click away. Each is also an address: `bandits?preset=ucb`.

const TESTBED = { arms: "10", pulls: "1000" };

/** @param {number} from @param {number} to The exponents. */
const powersOfTwo = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => 2 ** (from + step)).join(",");

/** @type {Record<string, {label: string, values: import("./settings.js").Values, lesson: string}>} */
export const PRESETS = {
  five: {
    label: "Five strategies",
    values: {},
    lesson:
      "Regret is the reward given up by not pulling the best arm. A line of total regret that levels off has found it.",
  },
  epsilon: {
    label: "ε-greedy",
    values: { ...TESTBED, policies: "greedy,epsilon:epsilon=0.01,epsilon:epsilon=0.1" },
    lesson:
      "Greedy rises first, then sticks on a poor arm. Exploring one pull in ten finds the best arm soonest; one in a hundred is slower, but wastes less once it gets there.",
  },
  optimistic: {
    label: "Optimistic starts",
    values: { ...TESTBED, policies: "optimistic,epsilon:epsilon=0.1:alpha=0.1" },
    lesson:
      "Optimistic starts every estimate at Q₁ = 5, so each arm disappoints and it moves on: it explores early, then stops. Both move an estimate a share α of the way to each reward.",
  },
  ucb: {
    label: "UCB",
    values: { ...TESTBED, policies: "ucb1:c=2,epsilon:epsilon=0.1" },
    lesson:
      "UCB adds c·√(ln t / n) to an arm tried n times in t pulls, so it explores where it is most in doubt. The spike is pull 11: it has tried all ten arms, and takes the one that paid most.",
  },
  gradient: {
    label: "Gradient baseline",
    values: {
      ...TESTBED,
      centre: "4",
      policies: "gradient:alpha=0.1,gradient:alpha=0.4,gradient:alpha=0.1:baseline=off,gradient:alpha=0.4:baseline=off",
    },
    lesson:
      "Gradient learns a preference for each arm, in steps of α. These arms pay about +4, so without the mean reward as a baseline every pull looks good, and it favours whatever it tried first.",
  },
  drift: {
    label: "Drifting arms",
    values: {
      ...TESTBED,
      pulls: "10000",
      runs: "500",
      spread: "0",
      drift: "0.01",
      policies: "epsilon:epsilon=0.1,epsilon:epsilon=0.1:alpha=0.1",
    },
    lesson:
      "The arms start equal, then wander. An average of all rewards remembers arms as they used to be; a constant step α forgets, and keeps up.",
  },
  study: {
    label: "Parameter study",
    values: {
      ...TESTBED,
      policies: "epsilon,gradient,ucb1,optimistic",
      sweep: [
        `epsilon=${powersOfTwo(-7, -2)}`,
        `gradient:alpha=${powersOfTwo(-5, 2)}`,
        `c=${powersOfTwo(-4, 2)}`,
        `initial=${powersOfTwo(-2, 2)}`,
      ].join("\n"),
    },
    lesson:
      "Each point is a whole experiment. Every strategy does best at a middling value of its parameter: too little exploring and too much both cost reward.",
  },
};
