"""`mob bandits` and `mob slots`."""

import re
from typing import Annotated

from typer import Argument, Option

from ..errors import InputError, names_in, quoted
from .output import Format, FormatOption, print_rows, progress_bar

Seed = Annotated[int, Option(help="Fixes every draw.")]
_TABLE_COLUMNS = (
    "policy",
    "regret",
    "± se",
    "median",
    "per pull, last 100",
    "last reward",
    "last pull optimal",
)


def bandits(
    family: Annotated[str, Option(help="gaussian or bernoulli.")] = "gaussian",
    arms: Annotated[int, Option(help="Arms in each problem.")] = 5,
    pulls: Annotated[int, Option(help="Pulls in each run.")] = 500,
    runs: Annotated[int, Option(help="Problems that every policy meets.")] = 2000,
    epsilon: Annotated[float, Option(help="How often the epsilon policy explores.")] = 0.1,
    policies: Annotated[
        str | None, Option(help="Any of greedy, epsilon, thompson, ucb1, gittins; all that apply by default.")
    ] = None,
    seed: Seed = 0,
    output: FormatOption = Format.TABLE,
) -> None:
    """Compare bandit policies on the same problems."""
    from ..bandits.experiment import Experiment, PolicyResult

    experiment = Experiment(family, arms, pulls, runs, epsilon, policies, seed)
    with progress_bar("Pulling") as report:
        for _ in experiment.steps():
            report(experiment.progress)
    if output != Format.TABLE:
        print_rows(PolicyResult._fields, experiment.results, output)
        return
    rows = [
        (
            *row[:3],
            row.regret_median,
            f"{row.last_100_regret:.3f}",
            row.last_reward,
            f"{row.last_optimal_share:.0%}",
        )
        for row in experiment.results
    ]
    print_rows(_TABLE_COLUMNS, rows, output)
    if verdict := experiment.verdict():
        print(f"\n{verdict}")


def _wins_and_losses(record: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,18})/([0-9]{1,18})", record)
    if not match:
        raise InputError(f"A record is WINS/LOSSES in whole numbers, such as 4/16, not {quoted(record)}.")
    return int(match[1]), int(match[2])


def slots(
    more_records: Annotated[list[str] | None, Argument(hidden=True, metavar="")] = None,
    rates: Annotated[str, Option(help="The hidden win rates of 2 to 10 machines.")] = "0.1,0.2,0.3,0.4",
    plays: Annotated[int, Option(help="How many pulls Thompson sampling takes.")] = 200,
    seed: Seed = 0,
    record: Annotated[
        list[str] | None,
        Option(metavar="WINS/LOSSES...", help="Play nothing: give these records' posteriors."),
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Bayesian slot machines: each posterior's mean and 90% credible interval, in percent."""
    from ..bandits.posterior import posterior
    from ..bandits.slots import SlotMachines

    columns = ("wins", "losses", "mean", "low", "high")
    if record:
        records = names_in(" ".join([*record, *(more_records or [])]))
        print_rows(columns, [posterior(*_wins_and_losses(text))[:5] for text in records], output)
        return
    if more_records:
        raise InputError(f"Unexpected {quoted(more_records[0])}: put commas between rates, or --record before records.")
    machines = SlotMachines(rates, seed)
    with progress_bar("Playing") as report:
        for played in machines.thompson_steps(plays):
            report(played / plays)
    beliefs = zip(machines.rates.tolist(), machines.posteriors(), strict=True)
    print_rows(("rate", *columns), [(rate, *belief[:5]) for rate, belief in beliefs], output)
