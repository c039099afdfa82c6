"""The planner's tuned settings. Each one turns with the situation, such as the time used."""

import json
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from ...jit import kernel
from ...records import Floats, Record
from ..belief import Belief
from ..board import MAX_TICKS
from .pooling import Pool

TUNED_FILE = Path(__file__).with_name("tuned.json")  # written by tools/tune_scout.py
SITUATION = ("base", "clumping", "time", "drought", "endgame")
DIALS: list[str] = []


def _dial(name: str) -> int:
    DIALS.append(name)
    return len(DIALS) - 1


# Shares, from 0 to 1.
DISCOUNT = _dial("discount")  # of each later step of a plan
MARKDOWN = _dial("markdown")  # of doubtful gold, which another reading would settle for free
STONE_WARNING = _dial("stone_warning")  # of a stone's risk, that the sensor will remove before a later step
OVERLAP = _dial("overlap")  # of a cell's doubt, that an earlier landing of the plan has settled
REACH = _dial("reach")  # of gold's pull, that is left one cell farther away
SHARE_COUNT = len(DIALS)
# Prices, in units of one lone gold cell.
STONE = _dial("stone")  # beyond the 0.5 that a stone costs in the score
SIGHT = _dial("sight")  # of sensing doubt
PULL = _dial("pull")  # of ending a plan near gold
# Ratios.
DOUBT_PULL = _dial("doubt_pull")  # doubt's pull to gold's
GOLD_CROWDING = _dial("gold_crowding")  # how much cheaper gold is for each gold within radius 2
GOLD_REGION = _dial("gold_region")  # likewise within radius 5
DOUBT_CROWDING = _dial("doubt_crowding")  # the same two for doubt
DOUBT_REGION = _dial("doubt_region")
DIAL_COUNT = len(DIALS)


class Dials(Record):
    tuning: Annotated[Floats, DIAL_COUNT, len(SITUATION)]
    now: Annotated[Floats, DIAL_COUNT]


def read_tuning() -> Floats:
    tuned = json.loads(TUNED_FILE.read_text())
    return np.array([[tuned[dial][part] for part in SITUATION] for dial in DIALS])


@kernel
def turn_dials(dials: Dials, pool: Pool, belief: Belief) -> None:
    """A dial is exp(tuning · situation); for a share, those are its odds."""
    drought = 0  # ticks since the last gold
    while drought < min(belief.tick, 30) and not belief.gold_ticks >> drought & 1:
        drought += 1
    time = belief.tick / MAX_TICKS
    situation = (
        1.0,
        pool.clues.clumping - 0.5,
        2 * time * time - 0.25,
        drought / 15,
        3 / (2 + pool.gold_left),
    )
    for dial in range(DIAL_COUNT):
        exponent = 0.0
        for part in range(len(situation)):
            exponent += dials.tuning[dial, part] * situation[part]
        value = math.exp(exponent)
        dials.now[dial] = value / (1 + value) if dial < SHARE_COUNT else value
