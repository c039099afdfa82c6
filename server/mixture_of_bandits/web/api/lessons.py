"""The lessons, read from their file at each request and checked, so that a teacher's slip is named."""

import re
import tomllib
from collections.abc import Iterable
from typing import Annotated, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from fastapi import APIRouter
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ...arena.claims import CLAIMS
from ...assets import STATIC
from ...complaints import first_problem
from ...errors import InputError, one_of, quoted
from ...formats.files import decode
from ..live.address import parameters_of, read_address

LESSONS_FILE = STATIC / "lessons.toml"
# What static/js/lessons/game.js and lab.js report.
GAME_FACTS = (
    *("episodes", "running", "fires", "weights_open"),
    *(f"{fact}_{seat}" for fact in ("regret", "second", "weight") for seat in "ab"),
)
LAB_FACTS = ("your_pulls", "thompson_pulls", "revealed", "your_loss", "thompson_loss", "even_loss", "thompson_on_best")
_NUMBER = r"-?\d+(?:\.\d+)?"
_CONDITION = re.compile(rf"(\w+) *(<=|>=|==|<|>) *(?:({_NUMBER})|(?:({_NUMBER}) *\* *)?(\w+))")

router = APIRouter(prefix="/api")


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Condition(_Part):
    """`left` against `number`, which is multiplied by `right` if there is one."""

    left: str
    test: Literal["<", "<=", "==", ">=", ">"]
    number: float
    right: str | None


def _conditions(text: object) -> list[dict[str, object]]:
    conditions = []
    for part in str(text).split(" and "):
        if not (match := _CONDITION.fullmatch(part.strip())):
            raise InputError(f"{quoted(part)} is not a comparison such as regret_a < 2 * regret_b.")
        left, test, number, factor, right = match.groups()
        conditions.append({"left": left, "test": test, "number": number or factor or 1, "right": right})
    return conditions


Conditions = Annotated[list[Condition], BeforeValidator(_conditions)]


class Step(_Part):
    say: str
    press: list[str] = []  # buttons and tabs, by their words
    set: dict[str, float] = {}  # settings of the first seat, or rules
    until: Conditions = []
    keep: dict[str, str] = {}  # names for facts as they stand when the step is done
    address: dict[str, str] = {}  # Filled in here: the game's settings once the step is done.


def _settings(parameters: Iterable[tuple[str, str]]) -> dict[str, str]:
    """As the game page reports them."""
    address, complaints = read_address(parameters)
    if complaints:
        raise InputError(complaints[0])
    address.world = address.world or ("painted" if address.board else "auto")
    return {name: text for name, text in parameters_of(address).items() if name not in ("seed", "speed")}


def _check_facts(known: list[str], conditions: list[Condition], *names: str) -> None:
    for name in (*names, *(name for each in conditions for name in (each.left, each.right) if name)):
        one_of("fact", name.removeprefix("new_"), known)


class Lesson(_Part):
    id: str = Field(pattern=r"^[a-z0-9-]+$")
    title: str
    question: str
    choices: list[str] = Field(min_length=2, max_length=3)
    answer: str
    setup: str = Field(pattern=r"^(\./|bandits)(\?|$)")
    steps: list[Step] = Field(min_length=1, max_length=3)
    happened: str
    expect: Conditions
    against: str
    general: str
    why: str
    claims: list[str] = Field(min_length=1)
    ask: str = Field(pattern=r"^(arena|bandits)\?")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.answer not in self.choices:
            raise InputError(f"Its answer, {quoted(self.answer)}, is not one of its choices.")
        for claim in self.claims:
            one_of("claim", claim, CLAIMS)
        in_game, parameters = self.setup.startswith("./"), parse_qsl(urlsplit(self.setup).query)
        known = list(GAME_FACTS if in_game else LAB_FACTS)
        for step in self.steps:
            if not (step.until or step.set):
                raise InputError(f"The step {quoted(step.say)} needs an until or a set.")
            _check_facts(known, step.until, *step.keep.values())
            known += step.keep
            parameters += [(name, str(value)) for name, value in step.set.items()]
            step.address = _settings(parameters) if in_game else {}
        _check_facts(known, self.expect, *re.findall(r"\{(.*?)\}", self.happened + self.against))
        return self


def parse_lessons(text: str) -> list[Lesson]:
    try:
        entries = tomllib.loads(text).get("lesson", [])
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{error}.") from None
    lessons: dict[str, Lesson] = {}
    for number, entry in enumerate(entries, 1):
        try:
            lesson = Lesson.model_validate(entry)
        except ValidationError as error:
            raise InputError(f"Lesson {number}: {first_problem(error)}") from None
        if lessons.setdefault(lesson.id, lesson) is not lesson:
            raise InputError(f"Lesson {number}: an earlier one has the id {quoted(lesson.id)}.")
    return list(lessons.values())


@router.get("/lessons")
def lessons() -> list[Lesson]:
    try:
        return parse_lessons(decode(LESSONS_FILE.read_bytes()))
    except InputError as error:
        raise InputError(f"{LESSONS_FILE.name}: {error}") from None
