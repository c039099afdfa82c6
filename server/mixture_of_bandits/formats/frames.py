"""What a page is given to draw a game from. Cells are flat indices, row * 30 + column. In JSON, bytes are base64."""

from msgspec import Struct


class MoveInfo(Struct):
    kind: str
    heading: str
    path: list[int]  # what to add to the landing cell for each cell dug


class Decision(Struct):
    """The latest move. Lists are indexed by action."""

    origin: int
    action: int
    first_pick: int
    explored: bool
    reward: float
    values: list[float | None]  # as shown: None if illegal or if the agent gives none; zero if banned
    banned: dict[int, float]  # the legal moves that the gate banned, with their true values
    revalued: bool  # whether the values are by settings that changed after the move
    landings: list[int]  # -1 if illegal
    allowed: list[int]  # 0 where the digger has landed before; the gate's ban is not in here
    terms: tuple[str, ...]  # by name
    weights: list[float]  # by term; empty if the agent's weights do not explain its values
    features: bytes  # little-endian int16 thousandths, [term, action]
    plan: list[int]  # the landings that are meant to follow
    bypassed: list[int]  # if the first pick was labelled a bypass, the gold that it would leave behind


class GateState(Struct):
    on: bool
    fitted: bool
    threshold: float
    p: float | None  # P(bypass)
    fired: bool
    fires: int  # since the last reset
    labels: int
    positives: int
    labels_missing: int  # before it can be fitted
    kind_missing: str  # any, bypass or non-bypass
    accuracy: float
    balanced_accuracy: float
    always_no_accuracy: float
    inputs: list[float]
    weights: list[float]


class View(Struct):
    """What a frame and a round both show."""

    tick: int
    over: bool
    position: int
    gold_total: int
    gold_dug: int
    stones: int
    score: float
    cells: str  # . G S as in a board file; once dug, - empty, g gave gold, s stone
    belief: bytes  # a byte for each cell: 255 is certain gold
    stone_belief: bytes
    unseen: bytes  # likewise: 255 was never sensed


class Standing(Struct):
    """A race's latest episodes that both diggers finished."""

    episodes: int
    regrets: list[float]  # each seat's mean


class Frame(View, tag="frame"):
    seq: int
    applied: int
    running: bool
    game: int  # goes up when Reset, Open or the like puts another game in this one's place
    model: str
    episode: int
    world: str
    start: int
    marker: int | None  # the painting's start marker
    transitions_missing: int
    decision: Decision | None  # None before an episode's first move
    gate: GateState | None  # None for a model with no gate
    outlook: Decision | None = None  # in its place while paused, once trained: how it values the moves to come
    highlights: list[str] = []  # the events that `look_back` can find
    rival: "Frame | None" = None
    standing: Standing | None = None
