"""How much luck is left in a score of Stump the digger: `python -m tools.measure_stump`.

Each board is scored again and again, on sets of starts that share nothing.
"""

from statistics import fmean, stdev

import numpy as np

from mixture_of_bandits.web.challenges.rivals import rival_named
from mixture_of_bandits.web.challenges.stump import GOALS, GOLD_BUDGET, STARTS, STONE_BUDGET, at_start
from mixture_of_bandits.world.board import CELLS, GOLD, SIZE, STONE, Board

SETS = 8


def boards() -> dict[str, Board]:
    strewn = np.random.default_rng(0).permutation(CELLS)
    corner = [row * SIZE + column for row in range(5) for column in range(GOLD_BUDGET // 5)]
    return {
        "strewn": Board().painted(strewn[:GOLD_BUDGET], GOLD).painted(strewn[-STONE_BUDGET:], STONE),
        "one corner": Board().painted(corner, GOLD),
        "one edge": Board().painted(range(SIZE), GOLD).painted(range(SIZE, 2 * SIZE), STONE),
    }


def main() -> None:
    print("digger, board: mean regret; standard deviation of one start, and of a score")
    for name in GOALS:
        for title, board in boards().items():
            game = at_start(rival_named(name, GOALS), board, 0)
            sets = [[result.regret for result in game.run(STARTS)] for _ in range(SETS)]
            scores = [fmean(regrets) for regrets in sets]
            print(f"{name}, {title}: {fmean(scores):.1f}; {np.std(sets):.2f}, {stdev(scores):.2f}", flush=True)


if __name__ == "__main__":
    main()
