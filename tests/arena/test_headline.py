import pytest

from mixture_of_bandits.arena.standings import Standing
from mixture_of_bandits.arena.verdicts import headline

BETTER, WORSE, UNCLEAR = (-2, -3, -1), (1, 0.5, 1.5), (-0.5, -2, 1)


def rows(player, *gaps, **fields):
    """One for each gap, on the worlds a, b and c. A gap of None marks the first player."""
    blank = dict.fromkeys(Standing._fields) | {"player": player, "regret": 8.26, "seeds": 12} | fields
    names = ("difference", "difference_low", "difference_high", "versus")
    return [
        Standing(**blank | {"world": world} | (dict(zip(names, (*gap, "x"), strict=True)) if gap else {}))
        for world, gap in zip("abc", gaps, strict=False)
    ]


@pytest.mark.parametrize(
    ("others", "line"),
    [
        ([], "X has a regret of 8.3 on a, 8.3 on b and 8.3 on c."),
        (rows("y", BETTER, WORSE, BETTER), "Y beats X on a and c, but loses on b."),
        (rows("y", UNCLEAR, WORSE, UNCLEAR), "Y loses to X on b."),
        (rows("y", UNCLEAR, UNCLEAR), "There is no clear difference between Y and X."),
        (rows("y", (-2, None, None), seeds=1), "One seed cannot tell Y from X."),
        (rows("y", WORSE) + rows("z", BETTER), "Z beats X on a."),
        (rows("y", WORSE) + rows("z", BETTER, sees_board=True), "Y loses to X on a."),
    ],
)
def test_the_answer_in_one_line(others, line):
    assert headline(rows("x", None, None, None) + others, {"x": "X", "y": "Y", "z": "Z"}) == line


def test_a_failed_player_is_named():
    failed = rows("y", None, regret=None, error="It broke.")
    assert headline(failed, {"y": "Y"}) == "Y failed; the cause is below the table."
    assert (
        headline(rows("x", None) + failed, {"x": "X", "y": "Y"})
        == "X has a regret of 8.3 on a. Y failed; the cause is below the table."
    )
