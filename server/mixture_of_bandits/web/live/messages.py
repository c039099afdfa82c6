"""What the server sends over the websocket. Cells are flat indices, row * 30 + column."""

from typing import Any, Literal

from pydantic import BaseModel

from ...formats.save import Save
from ...settings import Value
from .learning import Curve, UpdateShown, Weights


class Status(BaseModel):
    type: Literal["status"] = "status"
    state: Literal["compiling", "ready"]


class Notice(BaseModel):
    """What a command just did, in a sentence."""

    type: Literal["notice"] = "notice"
    message: str


class Error(BaseModel):
    type: Literal["error"] = "error"
    message: str
    code: Literal["refused", "address", "too_fast", "full", "failed", "agent"] = "refused"


class MoveInfo(BaseModel):
    kind: str
    heading: str
    path: list[int]  # what to add to the landing cell for each cell dug


class ModelInfo(BaseModel):
    name: str
    label: str
    summary: str
    featured: bool  # one of the four models; the rest are listed under Other
    plans: bool
    refits: bool
    moves: list[MoveInfo]
    terms: list[tuple[str, str]]  # name and label
    settings: list[dict[str, Any]]  # rows of the table of settings


class Hello(BaseModel):
    type: Literal["hello"] = "hello"
    models: list[ModelInfo]
    rules: list[dict[str, Any]]  # rows of the table of settings
    gate_terms: list[tuple[str, str]]
    labels_to_fit: int
    labels_per_class: int
    max_labels: int
    max_ticks: int
    gold_reward: float
    tick_cost: float
    sensor_radius: int
    default_speed: int
    max_speed: int
    max_file_kib: int
    training_episodes: int


class SeatSettings(BaseModel):
    model: str
    player: str  # with its options, as the arena takes it
    difference: str  # in a race, what sets it apart beside its model
    gate: bool
    gate_mode: str | None  # on, off or ban; None for a model with no gate
    values: dict[str, Value]  # of the rules and the model's settings
    tuned: dict[str, str]  # those that differ from their defaults, as in an address


class Settings(SeatSettings):
    type: Literal["settings"] = "settings"
    applied: int
    rival: SeatSettings | None
    world: str
    seed: int
    speed: float | None
    frozen: bool
    address: dict[str, str]  # the URL parameters that give these settings
    departure: str | None  # why that address may not replay this run; None if it does
    board: str | None  # the painting, packed
    earlier_boards: list[str]  # the latest that Undo would bring back, for `restore_undo`
    can_undo: bool
    can_redo: bool


class Decision(BaseModel):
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
    terms: list[str]  # by name
    weights: list[float]  # by term; empty if the agent's weights do not explain its values
    features: str  # base64 of little-endian int16 thousandths, [term, action]
    plan: list[int]  # the landings that are meant to follow
    bypassed: list[int]  # if the first pick was labelled a bypass, the gold that it would leave behind


class GateState(BaseModel):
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


class View(BaseModel):
    """What a frame and a round both show."""

    tick: int
    over: bool
    position: int
    gold_total: int
    gold_dug: int
    stones: int
    score: float
    cells: str  # . G S as in a board file; once dug, - empty, g gave gold, s stone
    belief: str  # base64, a byte for each cell: 255 is certain gold
    stone_belief: str
    unseen: str  # likewise: 255 was never sensed


class Standing(BaseModel):
    """A race's latest episodes that both diggers finished."""

    episodes: int
    regrets: list[float]  # each seat's mean


class Frame(View):
    type: Literal["frame"] = "frame"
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


class Highlight(BaseModel):
    """The answer to `look_back`."""

    type: Literal["highlight"] = "highlight"
    seat: int
    frames: list[Frame]  # The event is in the last.
    others: list[Frame | None]  # in a race, the other seat at each of those moments, if that is known


class Outcome(BaseModel):
    board: str
    agent_route: list[int]
    agent_score: float
    agent_gold: int
    agent_stones: int
    agent_episodes: int  # of training


class Round(View):
    """A human's round. Until there is an outcome, `cells` holds only what they have dug."""

    type: Literal["round"] = "round"
    route: list[int]
    reward: float
    landings: list[int]
    outcome: Outcome | None


class Autosave(BaseModel):
    type: Literal["save"] = "save"
    save: Save


class Replaced(BaseModel):
    """A game has given up its place. The page keeps it, if it had been trained."""

    type: Literal["replaced"] = "replaced"
    applied: int
    save: Save | None  # None if there is nothing newer than the page's own


class File(BaseModel):
    type: Literal["file"] = "file"
    name: str
    text: str
    notice: str


Charts = Curve | Weights | UpdateShown
Message = Status | Notice | Error | Hello | Settings | Frame | Round | Charts | Autosave | Replaced | File | Highlight
