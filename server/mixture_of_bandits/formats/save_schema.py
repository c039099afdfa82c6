"""What a save holds, and the bounds that it is checked against."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, model_validator

from ..agents.gate import MAX_LABELS
from ..errors import MAX_SEED, InputError, quoted
from ..play.game import LAST_EPISODE
from ..play.results import CURVE_POINTS
from ..play.trail import MOST_SAMPLES, MOST_WEIGHTS
from ..settings import Value
from ..world.worlds import world_named
from .migrations import MIGRATIONS

FORMAT = 2
SAVED_RESULTS = 200

# A count that only grows stops at the largest that JavaScript holds, so that whatever loads can be saved again.
Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, MAX_SEED))]
Episodes = Annotated[int, Field(ge=0, le=LAST_EPISODE)]
Share = Annotated[float, Field(ge=0, le=1)]
Bounded = Annotated[float, Field(ge=-1e6, le=1e6)]
Input = Annotated[float, Field(ge=-5, le=5)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SavedFit(Part):
    weights: dict[str, Bounded]
    first_after_episodes: Episodes
    on_after_episodes: Episodes | None
    accuracy: Share
    balanced_accuracy: Share
    positive_share: Share


class SavedGate(Part):
    fit: SavedFit | None
    fires: Count
    # Oldest first: the six inputs, then the label.
    labels: list[tuple[Input, Input, Input, Input, Input, Input, Literal[0, 1]]] = Field(max_length=MAX_LABELS)


class SavedResult(Part):
    episode: Episodes
    world: Annotated[str, AfterValidator(world_named)]
    ticks: Count
    gold_total: Count
    gold_dug: Count
    stones: Count
    score: Bounded
    regret: Bounded
    gate_fires: Count
    gate_labels: Count


class SavedCurve(Part):
    span: int = Field(ge=1, le=LAST_EPISODE)
    # A point's first episode, how many episodes it holds, and their summed regret.
    points: list[tuple[Episodes, Annotated[Count, Field(ge=1)], Annotated[float, Field(ge=0, le=1e22)]]] = Field(
        max_length=CURVE_POINTS
    )


class SavedTrail(Part):
    names: list[str] = Field([], max_length=MOST_WEIGHTS)
    # How many episodes had ended, ε in the last of them, and the weights then.
    samples: list[tuple[Episodes, Share | None, list[float]]] = Field([], max_length=MOST_SAMPLES)

    @model_validator(mode="after")
    def _check_widths(self) -> Self:
        if any(len(weights) != len(self.names) for _, _, weights in self.samples):
            raise InputError("Each sample needs one weight for each name.")
        return self


class SavedSettings(Part, extra="allow"):
    """Its other fields are the rules and the model's own settings, which the game checks."""

    __pydantic_extra__: dict[str, Value]
    model: str
    world: str
    gate: bool | Literal["ban"] | None
    frozen: bool


class Save(Part):
    format: Literal[2]
    settings: SavedSettings
    own_agent: str | None = Field(None, exclude_if=lambda name: name is None)
    seed: int = Field(ge=0, le=MAX_SEED)
    painting: list[str] | None
    episodes: Episodes
    episodes_trained: Count
    weights: dict[str, float]
    state: dict[str, JsonValue]
    gate: SavedGate
    results: list[SavedResult] = Field(max_length=SAVED_RESULTS)
    curve: SavedCurve
    trail: SavedTrail = SavedTrail()
    rival: "Save | None" = Field(
        None, exclude_if=lambda rival: rival is None
    )  # the second digger, in a race on the page

    @model_validator(mode="before")
    @classmethod
    def _bring_up_to_date(cls, content: Any) -> Any:
        """Before anything else, since another format's fields would only give misleading complaints."""
        if not isinstance(content, dict) or "format" not in content:
            raise InputError('This is not a Mixture of Bandits save: it has no "format".')
        if isinstance(content["format"], int) and content["format"] > FORMAT:
            raise InputError(
                f"This save has format {quoted(content['format'])}, from a newer release; "
                f"this one reads formats up to {FORMAT}. Upgrade to open it."
            )
        for old_format, migrate in MIGRATIONS.items():
            content = migrate(content) if content["format"] == old_format else content
        return content
