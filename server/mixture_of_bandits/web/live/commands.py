"""What a page may send over the websocket."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from ...complaints import first_problem
from ...errors import MAX_SEED, InputError
from ...formats.save_schema import Save
from ...play.game import LAST_EPISODE
from ...settings import Value
from ...world.board import CELLS
from ...world.moves import MOVE_COUNT
from ...world.worlds import world_named
from .learning import Chart

MAX_SPEED = 60
LASTING_UNDO_STEPS = 10  # These go to the page, so that they outlive the connection.
Number = Annotated[int, Field(ge=0, le=MAX_SEED, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Cell = Annotated[int, Field(ge=0, lt=CELLS, strict=True)]


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    id: Number | None = None  # comes back as `applied`, so a page knows which of its commands arrived


class SeatCommand(Command):
    seat: int = Field(0, ge=0, le=1, strict=True)  # 1 is the rival in a race


class Past(BaseModel):
    """The fields of an earlier frame that give its board, from a page that is looking back."""

    cells: str = Field(pattern=rf"^[-.GSgs]{{{CELLS}}}$")
    start: Cell
    marker: Cell | None
    episode: int = Field(ge=0, le=LAST_EPISODE)


class Simple(Command):
    type: Literal["start", "pause", "step", "reset", "refit", "train", "undo", "redo"]


class Ack(Command):
    type: Literal["ack"]
    seq: Number


class SetSpeed(Command):
    type: Literal["speed"]
    ticks_per_second: Annotated[float, Field(ge=1, le=MAX_SPEED, strict=True)] | None  # None is turbo


class SetModel(SeatCommand):
    type: Literal["model"]
    model: str = Field(max_length=1000)  # a player, such as mob_knight:gamma=0.9


class Tune(SeatCommand):
    """The player's own settings change the running game; new rules start a new run."""

    type: Literal["tune"]
    settings: dict[str, Value] = Field(max_length=100)


class SetWorld(Command):
    type: Literal["world"]
    world: Annotated[str, AfterValidator(world_named)]


class SetSeed(Command):
    type: Literal["seed"]
    seed: Number


class Switch(SeatCommand):
    type: Literal["gate", "frozen", "compare", "hold"]  # While `hold` is on, ticks wait for the user's stroke.
    on: Flag


class ShowChart(Command):
    type: Literal["chart"]
    chart: Chart


class Paint(Command):
    type: Literal["paint"]
    stroke: Number  # the parts of one stroke share a number, and undo together
    brush: Literal["gold", "stone", "erase", "start"]
    cells: list[Cell] = Field(min_length=1, max_length=CELLS)


class Generate(Command):
    type: Literal["generate"]
    world: Literal["cluster", "scatter", "spiral", "empty"]


class OpenBoard(Command):
    type: Literal["open_board"]
    board: str  # packed, as in a link


class RestoreUndo(Command):
    type: Literal["restore_undo"]
    boards: list[str] = Field(max_length=LASTING_UNDO_STEPS)  # packed, oldest first


class OpenSave(Command):
    # `resume` takes only the learning, and leaves the settings that the address gave.
    type: Literal["open_save", "resume"]
    save: Save


class Export(SeatCommand):
    type: Literal["export"]
    what: Literal["save", "board", "results"]
    past: Past | None = None


class LookBack(SeatCommand):
    type: Literal["look_back"]
    event: Literal["firing", "queen_jump"]


class StartRound(SeatCommand):
    type: Literal["round_start"]
    new_board: Flag = False
    shown_board: Flag = False  # With neither, a round under way starts again.
    past: Past | None = None


class RoundMove(Command):
    type: Literal["round_move"]
    action: int = Field(ge=0, lt=MOVE_COUNT, strict=True)


class EndRound(Command):
    type: Literal["round_give_up", "round_leave"]


AnyCommand = (
    Simple
    | Ack
    | SetSpeed
    | SetModel
    | Tune
    | SetWorld
    | SetSeed
    | Switch
    | ShowChart
    | Paint
    | Generate
    | OpenBoard
    | RestoreUndo
    | OpenSave
    | Export
    | LookBack
    | StartRound
    | RoundMove
    | EndRound
)
_COMMANDS: TypeAdapter[AnyCommand] = TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])


def parse_command(message: str | bytes) -> AnyCommand:
    try:
        return _COMMANDS.validate_json(message)
    except ValidationError as error:
        raise InputError(f"Bad message. {first_problem(error)}") from None
