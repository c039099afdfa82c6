"""Slot machines with hidden win rates, played by hand or by Thompson sampling."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Floats, Ints, Record
from ..compiled.streams import CHOICE, SENSOR, Stream, open_stream, uniform
from ..errors import MAX_SEED, InputError, quoted, whole_number
from .policies import highest
from .posterior import GRID, MAX_PLAYS, Posterior, fill_posterior, posterior

DEFAULT_RATES = (0.1, 0.2, 0.3, 0.4)
MAX_MACHINES = 10
_CHUNK_PLAYS = 10_000


class _Row(Record):
    seed: int
    count: int
    rates: Annotated[Floats, MAX_MACHINES]
    wins: Annotated[Ints, MAX_MACHINES]
    losses: Annotated[Ints, MAX_MACHINES]
    beliefs: Annotated[Floats, MAX_MACHINES, GRID]
    draws: Annotated[Floats, MAX_MACHINES]  # Thompson's latest, in percent
    stream: Stream


@kernel
def _pull(row: _Row, machine: int) -> bool:
    """The seed fixes each machine's n-th outcome, so a row can be rebuilt from its wins and losses."""
    open_stream(row.stream, row.seed, machine, row.wins[machine] + row.losses[machine], SENSOR)
    won = bool(uniform(row.stream) < row.rates[machine])
    row.wins[machine] += won
    row.losses[machine] += not won
    return won


@kernel
def _thompson(row: _Row, plays: int) -> int:
    """Draw a rate from each belief and pull the highest draw, `plays` times. Returns the last machine."""
    played, chosen = 0, 0
    for machine in range(row.count):
        fill_posterior(row.wins[machine], row.losses[machine], row.beliefs[machine])
        played += row.wins[machine] + row.losses[machine]
    for play in range(played, played + plays):
        open_stream(row.stream, row.seed, 0, play, CHOICE)
        for machine in range(row.count):
            percent, remaining = 0, uniform(row.stream) - row.beliefs[machine, 0]
            while remaining >= 0 and percent < GRID - 1:
                percent += 1
                remaining -= row.beliefs[machine, percent]
            row.draws[machine] = percent
        chosen = highest(row.draws, row.count, row.stream)
        _pull(row, chosen)
        fill_posterior(row.wins[chosen], row.losses[chosen], row.beliefs[chosen])
    return chosen


class SlotMachines:
    """`wins` and `losses` are live arrays: set them to carry on from a record."""

    def __init__(self, rates: Sequence[float] | str = DEFAULT_RATES, seed: int = 0) -> None:
        rates = parse_rates(rates) if isinstance(rates, str) else rates
        if not 2 <= len(rates) <= MAX_MACHINES:
            raise InputError(f"Give 2 to {MAX_MACHINES} win rates, not {len(rates)}.")
        for rate in rates:
            if not 0 <= rate <= 1:
                raise InputError(f"A win rate must be from 0 to 1 (0.3 means 30%), not {quoted(rate)}.")
        row = self._row = _Row.zeroed()
        row.seed, row.count = whole_number("The seed", seed, 0, MAX_SEED), len(rates)
        self.rates, self.wins, self.losses = (
            row.rates[: row.count],
            row.wins[: row.count],
            row.losses[: row.count],
        )
        self.rates[:] = rates

    def pull(self, machine: int) -> bool:
        """Play a machine once. True is a win."""
        return _pull(self._row, whole_number("The machine", machine, 0, len(self.rates) - 1))

    def thompson_pull(self) -> tuple[int, list[int]]:
        """One pull by Thompson sampling: the machine that it chose, and every machine's draw in percent."""
        chosen = _thompson(self._row, 1)
        return chosen, self._row.draws[: len(self.rates)].astype(int).tolist()

    def thompson_steps(self, plays: int) -> Iterator[int]:
        """Let Thompson sampling play, pausing every few milliseconds with the number of plays so far."""
        for played in range(0, whole_number("The number of plays", plays, 0, MAX_PLAYS), _CHUNK_PLAYS):
            _thompson(self._row, min(_CHUNK_PLAYS, plays - played))
            yield played

    def posteriors(self) -> list[Posterior]:
        return [posterior(wins, losses) for wins, losses in zip(self.wins, self.losses, strict=True)]

    def regret(self, pulls: Sequence[int] | Ints) -> float:
        """The wins given up, on average, by pulling each machine that often in place of the best."""
        return round(float((self.rates.max() - self.rates) @ np.asarray(pulls)), 6)


def play_slots(rates: Sequence[float] = DEFAULT_RATES, plays: int = 200, seed: int = 0) -> list[Posterior]:
    """Each machine's posterior once Thompson sampling has played."""
    machines = SlotMachines(rates, seed)
    for _ in machines.thompson_steps(plays):
        pass
    return machines.posteriors()


def parse_rates(text: str) -> list[float]:
    """Rates as people type them: 0.3 or 30%, between commas, semicolons or spaces."""
    rates = []
    for word in text.replace(",", " ").replace(";", " ").replace(" %", "%").split():
        try:
            rates.append(float(word[:-1]) / 100 if word.endswith("%") else float(word))
        except ValueError:
            raise InputError(f"{quoted(word)} is not a win rate; write rates like 0.1, 0.25 or 40%.") from None
    return rates
