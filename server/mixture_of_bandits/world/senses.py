"""All that a decision may read: the belief, the moves on offer and their features."""

from typing import Any, NamedTuple

import numpy as np

from ..compiled.jit import thin_kernel
from ..compiled.records import Record
from .belief import Belief, Known
from .features import FEATURES, FeatureTable, compute_features
from .moves import FIRST_QUEEN, MOVE_COUNT, MOVES
from .observation import Lens
from .options import Options, list_options
from .windows import refresh


class Kit(NamedTuple):
    """What a player has to work with."""

    moves: tuple[int, ...]  # the 32 leaps always come first, and any queen jumps last
    features: tuple[int, ...]

    @property
    def has_queens(self) -> bool:
        return max(self.moves) >= FIRST_QUEEN

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(FEATURES[feature].name for feature in self.features)


class Sensed(Record):
    """What an observation copies."""

    options: Options
    features: FeatureTable
    belief: Known


class Senses(Sensed):
    belief: Belief  # Last, so that the bytes of a Senses begin with those of a Sensed.


def equip(senses: Senses, kit: Kit) -> None:
    senses.options.count = len(kit.moves)
    senses.options.moves[: len(kit.moves)] = kit.moves
    senses.features.wanted[list(kit.features)] = True


@thin_kernel
def offer(senses: Senses) -> None:
    """List and describe the moves from where the digger stands. Sums that the kit never reads are left stale."""
    belief, options = senses.belief, senses.options
    has_features = senses.features.wanted[0]  # The bias is in every kit that has features at all.
    if has_features or options.moves[options.count - 1] >= FIRST_QUEEN:
        refresh(belief.gold_sums, belief.gold)
    list_options(options, belief)
    if has_features:
        refresh(belief.unseen_sums, belief.unseen)
        compute_features(senses.features, options, belief, belief.gold_sums, belief.unseen_sums)


def _places() -> dict[str, tuple[tuple[int, ...], np.dtype[Any], int]]:
    parts: Any = Sensed.layout.fields
    return {
        name: (field.shape, field.base, start + offset)
        for part, start in parts.values()
        for name, (field, offset) in part.fields.items()
    }


_PLACES = _places()


def lens_for(kit: Kit, without: str = "") -> Lens:
    """`without` names the features that are to read as zero."""
    shown = np.array([name not in without.split("+") for name in kit.feature_names], float)
    paths = tuple(MOVES[move].path for move in kit.moves)
    cells = np.array(kit.features, int)[:, None] * MOVE_COUNT + np.arange(len(kit.moves))
    return Lens(_PLACES, paths, kit.feature_names, cells, shown if without else None)
