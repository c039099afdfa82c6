"""`mob bandits` and `mob slots`."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from typer import Argument, Option

from ..bandits.defaults import DEFAULTS
from ..errors import InputError, names_in, quoted
from ..settings import DEFAULT_TIMEOUT, text_of
from .output import Format, FormatOption, print_rows, progress_bar
from .settings import TimeoutOption

Seed = Annotated[int, Option(help="Fixes every draw.")]
_RATES = ",".join(map(str, DEFAULTS.rates))
_SHOWN = {  # What a table shows of the columns: each one's heading, and its format.
    "regret": ("regret", ".2f"),
    "regret_se": ("± se", ".2f"),
    "regret_median": ("median", ".2f"),
    "last_100_regret": ("per pull, last 100", ".3f"),
    "mean_reward": ("mean reward", ".3f"),
    "last_reward": ("last reward", ".2f"),
    "last_optimal_share": ("last pull optimal", ".0%"),
}
_POLICIES_HELP = (
    "Any of greedy, epsilon, thompson, ucb1, gittins (the default five), optimistic, gradient or FILE.py, as in "
    "epsilon:epsilon=0.01:alpha=0.1, ucb1:c=2, optimistic:initial=5:alpha=0.1, gradient:alpha=0.4:baseline=off."
)
_SWEEP_HELP = (
    "Repeat for each value of an option, or of arms, pulls, centre, spread or drift: epsilon=0.01,0.1, or for one "
    "policy gradient:alpha=0.1,0.4. May be given again."
)


def bandits(
    family: Annotated[str, Option(help="gaussian or bernoulli.")] = DEFAULTS.family,
    arms: Annotated[int, Option(help="Arms in each problem.")] = DEFAULTS.arms,
    pulls: Annotated[int, Option(help="Pulls in each run.")] = DEFAULTS.pulls,
    runs: Annotated[int, Option(help="Problems that every policy meets.")] = DEFAULTS.runs,
    epsilon: Annotated[float, Option(help="How often the epsilon policy explores, unless it says.")] = DEFAULTS.epsilon,
    policies: Annotated[str | None, Option(help=_POLICIES_HELP)] = None,
    centre: Annotated[
        float, Option("--centre", "--center", help="The mean of Gaussian arms' means.")
    ] = DEFAULTS.centre,
    spread: Annotated[float, Option(help="The standard deviation of Gaussian arms' means.")] = DEFAULTS.spread,
    drift: Annotated[
        float, Option(help="The standard deviation of each mean's random step after a pull.")
    ] = DEFAULTS.drift,
    sweep: Annotated[list[str] | None, Option(metavar="SETTING=VALUES", help=_SWEEP_HELP)] = None,
    seed: Seed = 0,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
    output: FormatOption = Format.TABLE,
) -> None:
    """Compare bandit policies on the same problems."""
    from ..bandits.experiment import Experiment
    from ..bandits.files import with_files
    from ..bandits.results import flat_rows

    experiment = Experiment(
        family, arms, pulls, runs, epsilon, with_files(policies, timeout), seed, centre, spread, drift, sweep
    )
    with progress_bar("Pulling") as report:
        for _ in experiment.steps():
            report(experiment.progress)
    columns, rows = flat_rows(experiment.results)
    if output != Format.TABLE:
        print_rows(columns, rows, output)
        return
    _print_table(columns, rows, experiment.results)
    if verdict := experiment.verdict():
        print(f"\n{verdict}")


def _print_table(columns: list[str], rows: list[list[Any]], results: Sequence[object]) -> None:
    naming = columns.index("regret")  # The policy and any swept settings come first.
    lines = [
        [None if cell is None else text_of(cell) for cell in row[:naming]]
        + [None if (cell := getattr(result, name)) is None else f"{cell:{form}}" for name, (_, form) in _SHOWN.items()]
        for row, result in zip(rows, results, strict=True)
    ]
    print_rows(columns[:naming] + [heading for heading, _ in _SHOWN.values()], lines, Format.TABLE)


def _wins_and_losses(record: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,18})/([0-9]{1,18})", record)
    if not match:
        raise InputError(f"A record is WINS/LOSSES in whole numbers, such as 4/16, not {quoted(record)}.")
    return int(match[1]), int(match[2])


def slots(
    more_records: Annotated[list[str] | None, Argument(hidden=True, metavar="")] = None,
    rates: Annotated[str, Option(help="The hidden win rates of 2 to 10 machines.")] = _RATES,
    plays: Annotated[int, Option(help="How many pulls Thompson sampling takes.")] = DEFAULTS.plays,
    seed: Seed = 0,
    record: Annotated[
        list[str] | None,
        Option(metavar="WINS/LOSSES...", help="Play nothing: give these records' posteriors."),
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Bayesian slot machines: each posterior's mean and 90% credible interval, in percent."""
    from ..bandits.posterior import Posterior, posterior
    from ..bandits.slots import SlotMachines

    def cells(belief: Posterior) -> Sequence[object]:
        return (belief.wins, belief.losses, *belief.texts()) if output == Format.TABLE else belief

    if record:
        records = names_in(" ".join([*record, *(more_records or [])]))
        print_rows(Posterior._fields, [cells(posterior(*_wins_and_losses(text))) for text in records], output)
        return
    if more_records:
        raise InputError(f"Unexpected {quoted(more_records[0])}: put commas between rates, or --record before records.")
    machines = SlotMachines(rates, seed)
    with progress_bar("Playing") as report:
        for played in machines.thompson_steps(plays):
            report(played / plays)
    shown = [f"{rate:.10g}" if output == Format.TABLE else rate for rate in machines.rates.tolist()]
    rows = [(rate, *cells(belief)) for rate, belief in zip(shown, machines.posteriors(), strict=True)]
    print_rows(("rate", *Posterior._fields), rows, output)
