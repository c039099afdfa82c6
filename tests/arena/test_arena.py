import numpy as np
import pytest
from scipy import stats

from mixture_of_bandits import Game, run_arena
from mixture_of_bandits.arena import claims
from mixture_of_bandits.arena.match import GOLD_TOTAL, REGRET
from mixture_of_bandits.arena.standings import standings
from mixture_of_bandits.arena.tournament import Tournament
from mixture_of_bandits.arena.verdicts import verdicts
from mixture_of_bandits.intervals import t_quantile
from tests.boards import ODD_BOARDS, board_with

# Mean regret on cluster, scatter and spiral, from an independent prototype of the rules.
REFERENCE = {
    "random": (45.9, 50.7, 73.4),
    "greedy": (12.6, 15.1, 17.3),
    "mob:off": (8.7, 15.9, 11.8),
    "mob": (7.8, 16.3, 11.6),
    "mob:ban": (7.9, 19.7, 14.5),
    "mob_knight": (5.3, 11.2, 8.8),
    "mob_global": (6.6, 11.5, 9.5),
    "clairvoyant": (1.3, 2.5, 2.4),
}


def played(*arguments, **settings):
    tournament = Tournament(*arguments, **settings)
    tournament.play()
    return tournament


@pytest.mark.parametrize("player", REFERENCE)
def test_regrets_are_within_a_tenth_of_the_reference(player):
    rows = run_arena([player], first_seed=500, test=10 if player == "clairvoyant" else 50)
    assert [row.regret for row in rows] == pytest.approx(REFERENCE[player], rel=0.1)


def test_results_depend_on_neither_jobs_nor_the_other_players():
    alone = run_arena(["mob:off"], seeds=5, test=5, jobs=1)
    together = run_arena(["mob:off", "mob", "mob_knight"], seeds=5, test=5, jobs=4)
    assert alone == [row for row in together if row.player == "mob:off"]


def test_all_players_meet_the_same_worlds_and_training_never_does():
    gold = played(["mob", "random", "clairvoyant"], ["spiral"], seeds=4, test=3).means[:, 0, :, 0, GOLD_TOTAL]
    assert (gold == gold[:, :1]).all()
    in_training = [np.mean([row.gold_total for row in Game(world="spiral", seed=seed).run(3)]) for seed in range(4)]
    assert not np.allclose(gold[:, 0], in_training)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 11, 50, 100, 101, 5000])
def test_the_t_quantile_matches_scipy(freedom):
    assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-5)


def test_the_paired_difference_matches_scipy():
    tournament = played(["mob", "mob_global"], ["cluster"], seeds=7, test=5)
    first, second = tournament.means[:, 0, :, 0, REGRET].T
    row = standings(tournament)[1]
    interval = stats.ttest_rel(second, first).confidence_interval()
    assert (row.difference_low, row.difference_high) == pytest.approx(tuple(interval), abs=1e-4)
    assert row.seeds_won == (second < first).sum()


def test_the_verdict_admits_what_it_cannot_tell():
    tournament = played(["mob", "mob:on", "random"], ["cluster"], seeds=4, test=5)
    same, worse = verdicts(tournament, standings(tournament))
    assert "no clear difference on cluster" in same
    assert "worse by" in worse
    single = played(["mob", "random"], ["cluster"], seeds=1, test=1)
    assert "one seed cannot tell" in verdicts(single, standings(single))[0]


def test_clairvoyant_jumps_a_wall_and_copes_with_odd_boards():
    walled = board_with(gold=[(5, 29)], stones=[(row, 15) for row in range(30)], start=(5, 0))
    rows = run_arena(["clairvoyant"], boards={"walled": walled, **ODD_BOARDS}, seeds=1, test=1)
    regrets = {row.world: row.regret for row in rows}
    assert (regrets["walled"], regrets["empty"]) == (0.05, 5)
    assert regrets["one gold cell"] <= 0.2


def test_an_interrupt_stops_every_thread():
    def interrupt(_):
        raise KeyboardInterrupt

    tournament = Tournament(test=1_000_000)
    with pytest.raises(KeyboardInterrupt):
        tournament.play(2, interrupt)
    assert tournament.progress == 0


def test_validate_fails_when_a_claim_does(mob, monkeypatch):
    monkeypatch.setattr(claims, "PLAYERS", ("mob", "mob:off"))
    monkeypatch.setattr(claims, "CLAIMS", {"gate_helps": claims.CLAIMS["gate_helps"]})
    monkeypatch.setattr("mixture_of_bandits.play.tunable.MODES", ("on", "off", "ban"))  # The switch is wired backwards.
    code, output, _ = mob("validate")
    assert (code, output.startswith("FAIL"), " of 12; regret" in output) == (1, True, True)
