"""The planner's tuned settings. Each turns with how the gold lies, and with the situation."""

import json
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Record
from ...world.belief import Belief
from ...world.board import MAX_TICKS
from ..ridge import sigmoid
from .layout import LAYOUTS, layout_shares
from .pooling import Pool

TUNED_FILE = Path(__file__).with_name("tuned.json")  # written by tools/tune_scout.py
SITUATION = ("base", "time", "drought", "endgame")
LONGEST_DROUGHT = 30
BRISK_PACE = 2.0  # gold a tick
GLUT_MARGIN = 10.0  # so that a few last cells are never a glut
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
LATER_SIGHT = _dial("later_sight")  # of the price of sight, that a later step earns
UNSEEN_DOUBT = _dial("unseen_doubt")  # of a cell's doubt, that counts while the cell is unseen
WIDE_SIGHT = _dial("wide_sight")  # of the doubt just beyond sensor range, that readings nearby settle
SHARE_COUNT = len(DIALS)
# Prices, in units of one lone gold cell.
STONE = _dial("stone")  # beyond what a stone costs in the score, at the rules that it was tuned on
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
    tuning: Annotated[Floats, len(LAYOUTS), DIAL_COUNT, len(SITUATION)]
    now: Annotated[Floats, DIAL_COUNT]


def read_tuning() -> Floats:
    tuned = json.loads(TUNED_FILE.read_text())
    return np.array([[[tuned[layout][dial][part] for part in SITUATION] for dial in DIALS] for layout in LAYOUTS])


@kernel
def _situation(pool: Pool, belief: Belief) -> tuple[float, float, float, float]:
    """Each part but the first is near 0 in the middle of an ordinary episode."""
    drought = 0  # ticks since the last gold
    while drought < min(belief.tick, LONGEST_DROUGHT) and not belief.gold_ticks >> drought & 1:
        drought += 1
    time = belief.tick / MAX_TICKS
    return 1.0, time + 1.5 * time**3 - 0.55, drought / 12 - 0.2, 6 / (3 + pool.gold_left) - 0.3


@kernel
def turn_dials(dials: Dials, pool: Pool, belief: Belief) -> None:
    """A dial is exp(tuning · situation), with the layouts' tunings blended. For a share, those are its odds."""
    situation = _situation(pool, belief)
    shares = layout_shares(pool.gold_layout)
    for dial in range(DIAL_COUNT):
        exponent = 0.0
        for layout in range(len(shares)):
            for part in range(len(situation)):
                exponent += shares[layout] * dials.tuning[layout, dial, part] * situation[part]
        dials.now[dial] = sigmoid(exponent) if dial < SHARE_COUNT else math.exp(exponent)

    # With more gold than there is time to dig, nothing is dug "in the end": the score's own prices hold.
    glut = pool.gold_left / (BRISK_PACE * (MAX_TICKS - belief.tick) + GLUT_MARGIN)
    for dial in (STONE, GOLD_CROWDING, GOLD_REGION):
        dials.now[dial] /= 1 + glut**6
