import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import stats

from mixture_of_bandits import InputError, SlotMachines, play_slots, posterior


@pytest.mark.parametrize(
    ("wins", "losses", "texts"),
    [
        (0, 0, ("50.0", "5", "95")),
        (1, 19, ("9.1", "2", "21")),
        (10, 10, ("50.0", "33", "67")),
        (4, 16, ("22.7", "10", "38")),
        (2, 16, ("15.0", "4", "30")),
        (1, 1000, ("0.20", "0.035", "0.47")),
        (1000, 1, ("99.80", "99.53", "99.965")),
        (400_000, 600_000, ("40.00", "39.92", "40.08")),
        (0, 10**9, ("0.00000010", "0.0000000051", "0.00000030")),
    ],
)
def test_posteriors_are_exact_and_show_the_digits_that_they_need(wins, losses, texts):
    belief, exact = posterior(wins, losses), stats.beta(1 + wins, 1 + losses)
    assert belief[2:] == pytest.approx(100 * np.array([exact.mean(), *exact.interval(0.9)]), rel=1e-6)
    assert belief.texts() == texts
    percents, density = np.transpose(belief.curve())
    assert density == pytest.approx(exact.pdf(percents / 100), rel=1e-4, abs=1e-4)


def test_the_command_shows_small_rates(mob):
    assert mob("slots", "--record", "1/1000")[1].split()[-3:] == ["0.20", "0.035", "0.47"]
    assert mob("slots", "--rates", "0.5%,0.1%")[1].splitlines()[1].split()[0] == "0.005"


def test_thompson_tells_apart_rates_under_one_percent():
    poor, good = play_slots([0.001, 0.004], plays=100_000)
    assert good.losses > 10 * poor.losses


def test_100000_plays_find_the_best_machine():
    *_, best = play_slots(plays=100_000)
    assert best.wins + best.losses > 98_000
    assert best.mean == pytest.approx(40, abs=0.5)


def test_thompson_draws_from_each_posterior_and_pulls_the_highest():
    draws = []
    for seed in range(1500):
        machines = SlotMachines([0.5, 0.5], seed)
        machines.wins[:], machines.losses[:] = (4, 1), (16, 19)
        chosen, drawn = machines.thompson_pull()
        assert drawn[chosen] == max(drawn)
        draws.append(drawn)
    assert np.mean(draws, axis=0) == pytest.approx([22.73, 9.12], abs=0.7)


def test_regret_is_the_wins_given_up():
    assert SlotMachines([0.1, 0.4, 0.3]).regret([10, 50, 20]) == 5


@pytest.mark.parametrize(
    ("given", "rates"),
    [
        ("0,1;0,1", [0.1, 0.1]),
        ("0,1 0,25", [0.1, 0.25]),
        ("0,1, 0,5 %", [0.1, 0.005]),
        ("0,1", [0, 1]),
        ("0,0.5,1", [0, 0.5, 1]),
        ("10%,20%; .7", [0.1, 0.2, 0.7]),
        (np.array([0.25, 0.5], np.float32), [0.25, 0.5]),
        (["30%", 1, np.float64(0)], [0.3, 1, 0]),
    ],
)
def test_rates_as_people_give_them(given, rates):
    assert SlotMachines(given).rates.tolist() == rates


@pytest.mark.parametrize(
    "mistake",
    [
        lambda _: SlotMachines("0,1,0,1"),
        lambda _: SlotMachines(0.5),
        lambda _: SlotMachines(None),
        lambda _: SlotMachines(np.eye(2)),
        lambda _: SlotMachines([0.5, None]),
        lambda _: SlotMachines({0: 0.5, 1: 0.2}),
        lambda _: play_slots(plays=2.5),
        lambda _: posterior([1], 2),
        lambda machines: machines.pull("A"),
        lambda machines: machines.regret([1, 2]),
        lambda machines: setattr(machines, "wins", [1, 2, 3, -4]),
        lambda machines: setattr(machines, "losses", 3),
        lambda machines: setattr(machines, "rates", [0.5, 0.6]),
        lambda machines: setattr(machines, "seed", -1),
        lambda machines: (machines.wins.fill(-5), machines.thompson_pull()),
        lambda machines: (machines.rates.fill(np.nan), machines.pull(0)),
    ],
)
def test_bad_input_is_refused(mistake):
    with pytest.raises(InputError):
        mistake(SlotMachines())


def test_assignment_works_and_a_misspelt_attribute_does_not():
    machines = SlotMachines([0.5, 0.5], seed=np.int64(2))
    machines.rates, machines.wins, machines.losses = [0, 1], np.array([3.0, 4.0]), ("1", 2)
    assert (machines.pull(np.int8(0)), machines.pull(1.0)) == (False, True)
    assert repr(machines) == "<SlotMachines: seed 2, wins [3, 5], losses [2, 2]>"
    with pytest.raises(AttributeError):
        machines.win = [0, 0]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_carries_on_identically_and_apart(duplicate):
    machines = SlotMachines(seed=9)
    list(machines.thompson_steps(30))
    twin = duplicate(machines)
    assert [twin.thompson_pull() for _ in range(50)] == [machines.thompson_pull() for _ in range(50)]
    assert duplicate(twin.posteriors()) == machines.posteriors()


def test_threads_sharing_machines_lose_no_pull():
    machines = SlotMachines(seed=1)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: list(machines.thompson_steps(5000)), range(16)))
    assert machines.posteriors() == play_slots(plays=80_000, seed=1)
