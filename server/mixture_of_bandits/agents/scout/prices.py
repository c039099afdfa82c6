"""What each cell is worth to a plan.

Nearly all gold gets dug in the end, so its price is the time that digging it now saves. A straggler would
need a trip of its own, and is worth more than gold in a crowd. The same goes for doubt.
"""

import math
from typing import Annotated

from ...compiled.jit import kernel
from ...compiled.records import Floats, Record
from ...world.belief import SENSOR_RADIUS, Belief
from ...world.board import CELLS, SIZE
from ...world.windows import WindowSums, sum_every_window, tabulate
from .dials import (
    DOUBT_CROWDING,
    DOUBT_PULL,
    DOUBT_REGION,
    GOLD_CROWDING,
    GOLD_REGION,
    MARKDOWN,
    REACH,
    STONE_WARNING,
    UNSEEN_DOUBT,
    WIDE_SIGHT,
)
from .pooling import Pool


class Prices(Record):
    gold: Annotated[Floats, CELLS]  # for digging the cell
    stones: Annotated[Floats, 2, CELLS]  # the chance of hitting a stone: [now, after another reading]
    doubt: Annotated[Floats, CELLS]  # for sensing the cell
    doubt_sums: WindowSums
    sight: Annotated[Floats, CELLS]  # the doubt that landing on the cell would clear up
    lure: Annotated[Floats, CELLS]  # the cell's pull on its surroundings
    pull: Annotated[Floats, CELLS]  # all lures, each faded by its rows and by its columns from the cell
    fade: Annotated[Floats, SIZE]  # [distance]
    queen_sums: Annotated[Floats, CELLS]  # what queen jumps steer by: the sensor's gold within radius 1

    gold_sums: WindowSums
    near: Annotated[Floats, CELLS]  # scratch
    wide: Annotated[Floats, CELLS]


@kernel
def _fade_down_columns(values: Floats, reach: float, from_below: Floats, faded: Floats) -> None:
    """faded[c, r] = Σ values[r′, c] · reach^|r − r′|. It transposes, so two calls fade both ways."""
    from_below[CELLS - SIZE :] = 0.0
    for row in range(SIZE - 1, 0, -1):
        for cell in range(row * SIZE, (row + 1) * SIZE):
            from_below[cell - SIZE] = reach * (from_below[cell] + values[cell])
    for column in range(SIZE):
        from_above = 0.0
        for row in range(SIZE):
            from_above = reach * from_above + values[row * SIZE + column]
            faded[column * SIZE + row] = from_above + from_below[row * SIZE + column]


@kernel
def _spread_pull(prices: Prices, dials: Floats) -> None:
    reach = dials[REACH]
    scale = (1 - reach) ** 2  # so that the pull is about as strong whatever its reach
    for cell in range(CELLS):
        prices.lure[cell] = scale * (prices.gold[cell] + dials[DOUBT_PULL] * prices.doubt[cell])
    prices.fade[0] = 1.0
    for distance in range(1, SIZE):
        prices.fade[distance] = reach * prices.fade[distance - 1]
    _fade_down_columns(prices.lure, reach, prices.near, prices.wide)
    _fade_down_columns(prices.wide, reach, prices.near, prices.pull)


@kernel
def _sum_sight(prices: Prices, wide_share: float) -> None:
    tabulate(prices.doubt_sums, prices.doubt)
    sum_every_window(prices.doubt_sums, SENSOR_RADIUS, prices.near)
    sum_every_window(prices.doubt_sums, SENSOR_RADIUS + 2, prices.wide)
    for cell in range(CELLS):
        prices.sight[cell] = prices.near[cell] + wide_share * (prices.wide[cell] - prices.near[cell])


@kernel
def set_prices(prices: Prices, dials: Floats, pool: Pool, belief: Belief) -> None:
    tabulate(prices.gold_sums, pool.gold)
    sum_every_window(prices.gold_sums, 2, prices.near)
    sum_every_window(prices.gold_sums, 5, prices.wide)
    markdown, warning, unseen_cut = dials[MARKDOWN], dials[STONE_WARNING], 1 - dials[UNSEEN_DOUBT]
    gold_crowding, gold_region = dials[GOLD_CROWDING], dials[GOLD_REGION]
    doubt_crowding, doubt_region = dials[DOUBT_CROWDING], dials[DOUBT_REGION]
    for cell in range(CELLS):
        gold, stone = pool.gold[cell], pool.stone[cell]
        doubt, near, wide = gold * (1 - gold), prices.near[cell] - gold, prices.wide[cell] - gold
        gold_crowd = (1 + gold_crowding * near) * (1 + gold_region * wide)
        doubt_crowd = (1 + doubt_crowding * near) * (1 + doubt_region * wide)
        prices.gold[cell] = (gold - markdown * doubt) / math.sqrt(gold_crowd)
        prices.doubt[cell] = doubt * (1 - unseen_cut * belief.unseen[cell]) / math.sqrt(doubt_crowd)
        prices.stones[0, cell], prices.stones[1, cell] = stone, stone * (1 - warning * (1 - stone))
    _sum_sight(prices, dials[WIDE_SIGHT])
    sum_every_window(belief.gold_sums, 1, prices.queen_sums)
    _spread_pull(prices, dials)
