"""The lessons' file: what it holds, and what a teacher is told about a slip in it."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from mixture_of_bandits.arena.claims import CLAIMS
from mixture_of_bandits.arena.lesson_claims import LESSON_CLAIMS
from mixture_of_bandits.arena.tournament import Tournament
from mixture_of_bandits.errors import InputError
from mixture_of_bandits.web.api.lessons import GAME_FACTS, LAB_FACTS, LESSONS_FILE, lessons, parse_lessons
from tests.test_docs import ROOT, blocks

(RECIPE,) = blocks("lessons.md", "toml")


def test_lessons_cite_measured_claims_and_the_manual_lists_them():
    cited = {claim for lesson in lessons() for claim in lesson.claims}
    assert LESSON_CLAIMS.keys() <= cited <= CLAIMS.keys()
    manual = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    names = [*(lesson.id for lesson in lessons()), *cited, *GAME_FACTS, *LAB_FACTS]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("lesson", [each for each in lessons() if "arena" in each.ask], ids=lambda each: each.id)
def test_the_arena_takes_each_question(lesson):
    asked = dict(parse_qsl(urlsplit(lesson.ask).query))
    match = Tournament(asked.pop("players").split(","), **asked)
    assert match.means[0, :, :, 0, 0].size >= 2


def test_the_manuals_recipe_adds_a_lesson_without_a_restart(tmp_path, monkeypatch):
    copy, shipped = tmp_path / "lessons.toml", LESSONS_FILE.read_text(encoding="utf-8")
    before = [lesson.id for lesson in lessons()]
    monkeypatch.setattr("mixture_of_bandits.web.api.lessons.LESSONS_FILE", copy)
    copy.write_text(shipped + RECIPE, encoding="utf-8-sig", newline="\r\n")  # as Notepad may save it
    assert [lesson.id for lesson in lessons()] == [*before, "knight"]
    copy.write_text(shipped + RECIPE.replace("why =", "wy ="), encoding="utf-8")
    with pytest.raises(InputError, match=rf"^lessons\.toml: Lesson {len(before) + 1}: why"):
        lessons()


def test_a_step_knows_the_settings_that_it_ends_with():
    gamma = next(lesson for lesson in lessons() if lesson.id == "gamma")
    race = {"model": "mob", "world": "auto", "versus": "mob"}
    assert [step.address for step in gamma.steps] == [race | {"gamma": value} for value in "011"]


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('answer = "Yes"', 'answer = "yes"', "not one of its choices"),
        ("knight_pays", "knights_pay", "knights_pay"),
        ("{regret_b}", "{regert_b}", "regert_b"),
        ("episodes >= 20", "your_pulls >= 20", "your_pulls"),
        ("episodes >= 20", "episodes => 20", "not a comparison"),
        ("model=mob_knight", "model=knigth", "knigth"),
        ("until =", "set = { alpha = 1 }\nuntil =", "alpha"),
        ("until =", "untill =", "untill"),
        ("until =", "# until =", "needs an until"),
        ("why =", "# why =", "why"),
        ('"arena?', '"https://example.org/?', "ask"),
        ('"Do more moves help?"', '"Do more', "line 3"),
        (RECIPE, f"{RECIPE}\n{RECIPE}", "an earlier one has the id"),
    ],
    ids=range(13),
)
def test_a_slip_is_named_in_one_line(right, wrong, named):
    with pytest.raises(InputError, match=named) as refusal:
        parse_lessons(RECIPE.replace(right, wrong))
    assert "\n" not in str(refusal.value)
