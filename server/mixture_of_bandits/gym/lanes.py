"""What the single and the vector environment share: their arguments, spaces, resets and pictures."""

import copy
from collections.abc import Mapping
from threading import RLock
from typing import Any, NamedTuple, Self

import numpy as np
from gymnasium import spaces

from ..agents.models import feature_switches
from ..agents.players import player_named
from ..compiled.records import Boxed, Bytes, Singles
from ..errors import MAX_SEED, InputError, one_of, quoted, switch, whole_number
from ..guarded import UnsettableError
from ..replay.picture import TICKS_A_SECOND, Leap, Shot, picture_of
from ..settings import RULES, read_settings
from ..world.board import CELLS, MAX_TICKS, NO_CELL, SIZE, Board, checked_board, score_of
from ..world.episode import choose_boards, set_up
from ..world.observation import Flags, Observation
from ..world.senses import Kit, lens_for
from ..world.worlds import world_named
from .lane import Desk, Lane, Mask, begin_next, mask_all, show_all

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": TICKS_A_SECOND}
LARGEST_FEATURE = 32
_ROW_AND_COLUMN = np.column_stack(np.divmod(np.arange(CELLS), SIZE))
_SPACES = "action_space", "observation_space"


class Boards(NamedTuple):
    world: str = "auto"
    board: Board | None = None
    testing: bool = False

    def changed(self, options: object) -> Self:
        if not isinstance(options, dict):
            raise InputError(f"The options are a dict, not {quoted(options)}.")
        given = {one_of("option", name, self._fields): value for name, value in options.items() if value is not None}
        board = checked_board(given["board"]) if "board" in given else self.board
        world = world_named(given.get("world", "painted" if "board" in given else self.world))
        return type(self)(world, board, switch("testing", given.get("testing", self.testing)))


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole_number("The seed", seed, 0, 2**128)


def new_lanes(count: int, model: str, observation: str, boards: Boards, settings: Mapping[str, object]) -> "Lanes":
    player = player_named(model)
    if player.gate or player.options:
        raise InputError(f"Here a model only chooses moves and features, so it takes no options: not {quoted(model)}.")
    by_features = one_of("observation", observation, ("belief", "features")) == "features"
    kit = player.model.kit if by_features else Kit(player.model.kit.moves, ())
    if by_features and not kit.features:
        raise InputError(f"{player.name} has no features to observe.")
    table = RULES | (feature_switches(kit) if by_features else {})
    values = {name: row.default for name, row in table.items()} | read_settings("The environment", table, settings)
    lane, desk, lens = Lane.zeroed(), Desk.zeroed(), lens_for(kit, str(values.get("without", "")))
    set_up(lane.world, Kit(kit.moves, ()), 0, float(values["noise"]), float(values["stone_cost"]))
    desk.width, desk.features.wanted[list(kit.features)] = len(kit.features), True
    desk.rows[: desk.width] = kit.features
    desk.shown[: desk.width] = 1 if lens.features_shown is None else lens.features_shown
    lane.by_features, lane.world.episode = by_features, -1
    choose_boards(lane.world, *boards)
    begin_next(lane.boxed, 0)
    return Lanes(np.tile(lane.memory, count), desk, kit, boards)


class Lanes:
    def __init__(self, memory: Bytes, desk: Desk, kit: Kit, boards: Boards) -> None:
        self.kit, self._boards, self.lock = kit, boards, RLock()
        self.records: Boxed = memory.view(Lane.layout)
        self.desk = desk.boxed
        self.actions = len(kit.moves)
        self.width = self.actions * len(kit.features) or 3 * CELLS  # how many numbers an observation has
        # Finding a record's field from Python is slow, so these live columns are held.
        world = self.records["world"]
        ground, belief = world["ground"], world["senses"]["belief"]
        self.over, self.positions, self.ticks = ground["over"], belief["position"], belief["tick"]
        self._tallies = ground["gold_total"], ground["gold_dug"], ground["stones"], self.ticks, belief["stone_cost"]

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return Lanes, (self.records.view(np.uint8).copy(), self.desk[0].clone(), self.kit, self._boards)

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """For one lane's action and observation."""
        numbers, actions = self.width, self.actions
        if self.kit.features:
            return spaces.Discrete(actions), spaces.Box(-LARGEST_FEATURE, LARGEST_FEATURE, (numbers,), np.float32)
        return spaces.Discrete(actions), spaces.Dict(
            {
                "belief": spaces.Box(0, 1, (3, SIZE, SIZE), np.float32),  # gold, stone and unseen
                "position": spaces.MultiDiscrete([SIZE, SIZE]),
                "tick": spaces.Discrete(MAX_TICKS + 1),
                "action_mask": spaces.MultiBinary(actions),
            }
        )

    def boards_for(self, options: object) -> Boards:
        return self._boards if options is None else self._boards.changed(options)

    def reset(self, index: int, seed: int | None, boards: Boards, chance: np.random.Generator) -> None:
        """Begin a lane's next episode, or a seed's first. `boards` holds for that episode alone."""
        lane: Lane = self.records[index]
        if seed is not None or not lane.seeded:
            lane.world.seed = int(chance.integers(MAX_SEED)) if seed is None else seed % (MAX_SEED + 1)
            lane.seeded, lane.world.episode = True, -1
        choose_boards(lane.world, *boards)
        begin_next(self.records, index)
        choose_boards(lane.world, *self._boards)

    def blanks(self) -> tuple[Singles, Mask]:
        """New arrays for every lane's numbers and mask, so that none that was handed out is written again."""
        count = len(self.records)
        return np.empty((count, self.width), np.float32), np.empty((count, self.actions), np.int8)

    def masks(self) -> Flags:
        with self.lock:
            mask_all(self.records, masks := np.empty((len(self.records), self.actions), np.int8))
        return masks.view(bool)

    def shown(self) -> tuple[Singles, Mask]:
        show_all(self.records, self.desk, *(arrays := self.blanks()))
        return arrays

    def observation(self, numbers: Singles, mask: Mask, position: Any, tick: Any) -> Any:
        """For one lane, or with a first axis for all."""
        if self.kit.features:
            return numbers
        return {
            "belief": numbers.reshape(*mask.shape[:-1], 3, SIZE, SIZE),
            "position": _ROW_AND_COLUMN.take(position, axis=0),
            "tick": tick,
            "action_mask": mask.copy(),
        }

    def outcomes(self, indices: Any) -> list[tuple[float, float]]:
        """The score and the regret of each of those lanes."""
        rows = zip(*(column[indices].tolist() for column in self._tallies), strict=True)
        return [(score := score_of(*counts), total - score) for total, *counts in rows]

    def picture(self, index: int) -> Bytes:
        with self.lock:
            lane: Lane = self.records[index].clone()
        ground, route = lane.world.ground, lane.route.tolist()
        known = Observation(bytes(lane), lens_for(self.kit), training=False)
        leaps = [*map(Leap, route, lane.moves_made[: known.tick].tolist(), route[1:])]
        marker = None if lane.marker == NO_CELL else lane.marker
        shot = Shot(ground.cells.tobytes(), marker, known, known.gold, leaps, ground.gold_total, ground.over)
        return np.array(picture_of(shot))


class LaneHolder:
    """A base for both environments, whose every copy is deep and whose attributes catch typos."""

    _lanes: Lanes

    @property
    def feature_names(self) -> tuple[str, ...]:
        """Those of each move in the features observation."""
        return self._lanes.kit.feature_names

    def __setattr__(self, name: str, value: object) -> None:
        if not (name.startswith("_") or hasattr(type(self), name) or name.endswith((*_SPACES, "num_envs"))):
            raise UnsettableError(f"Cannot set {name}: give it to gymnasium.make, or in reset's options.")
        super().__setattr__(name, value)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)
