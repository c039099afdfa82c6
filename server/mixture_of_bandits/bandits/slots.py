"""Slot machines with hidden win rates, played by hand or by Thompson sampling."""

from collections.abc import Callable, Iterator
from threading import Lock
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from ..compiled.jit import kernel
from ..compiled.records import Floats, Ints, Record
from ..compiled.streams import CHOICE, SENSOR, Stream, open_stream, uniform
from ..errors import MAX_SEED, InputError
from .defaults import DEFAULTS
from .inputs import MAX_MACHINES, listed, read_rates, whole
from .policies import highest
from .posterior import MAX_PLAYS, Posterior, posterior
from .sampling import beta_draw

_CHUNK_PLAYS = 20_000


class _Luck(Record):
    seed: int
    draws: Annotated[Floats, MAX_MACHINES]  # Thompson's latest
    stream: Stream


@kernel
def _pull(luck: _Luck, rates: Floats, wins: Ints, losses: Ints, machine: int) -> bool:
    """The seed fixes each machine's n-th outcome, so a row can be rebuilt from its wins and losses."""
    open_stream(luck.stream, luck.seed, machine, wins[machine] + losses[machine], SENSOR)
    won = bool(uniform(luck.stream) < rates[machine])
    wins[machine] += won
    losses[machine] += not won
    return won


@kernel
def _thompson(luck: _Luck, rates: Floats, wins: Ints, losses: Ints, plays: int) -> int:
    """Draw a rate from each belief and pull the highest draw, `plays` times. Returns the last machine."""
    played, chosen = 0, 0
    for machine in range(len(rates)):
        played += wins[machine] + losses[machine]
    for play in range(played, played + plays):
        open_stream(luck.stream, luck.seed, 0, play, CHOICE)
        for machine in range(len(rates)):
            luck.draws[machine] = beta_draw(luck.stream, 1.0 + wins[machine], 1.0 + losses[machine])
        chosen = highest(luck.draws, len(rates), luck.stream)
        _pull(luck, rates, wins, losses, chosen)
    return chosen


class SlotMachines:
    """`rates`, `wins` and `losses` are live arrays: set them, whole or in part, to carry on from a record."""

    __slots__ = ("_lock", "_losses", "_luck", "_rates", "_wins")

    def __init__(self, rates: ArrayLike = DEFAULTS.rates, seed: int = 0) -> None:
        self._lock, self._luck, self._rates = Lock(), _Luck.zeroed(), np.array(read_rates(rates))
        self._wins, self._losses = np.zeros((2, len(self._rates)), np.int64)
        self.seed = seed

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            record = {"wins": self._wins.tolist(), "losses": self._losses.tolist()}
        return type(self), (self._rates.tolist(), self.seed), (None, record)

    def __repr__(self) -> str:
        return f"<SlotMachines: seed {self.seed}, wins {self._wins.tolist()}, losses {self._losses.tolist()}>"

    @property
    def seed(self) -> int:
        return self._luck.seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._luck.seed = whole("The seed", seed, 0, MAX_SEED)

    @property
    def rates(self) -> Floats:
        return self._rates

    @rates.setter
    def rates(self, rates: ArrayLike) -> None:
        self._rates[:] = self._one_each("win rates", read_rates(rates))

    @property
    def wins(self) -> Ints:
        return self._wins

    @wins.setter
    def wins(self, wins: ArrayLike) -> None:
        with self._lock:
            self._wins[:] = self._counts("wins", wins)

    @property
    def losses(self) -> Ints:
        return self._losses

    @losses.setter
    def losses(self, losses: ArrayLike) -> None:
        with self._lock:
            self._losses[:] = self._counts("losses", losses)

    def pull(self, machine: int) -> bool:
        """Play a machine once. True is a win."""
        with self._lock:
            return bool(self._play(_pull, whole("The machine", machine, 0, len(self._rates) - 1)))

    def thompson_pull(self) -> tuple[int, list[float]]:
        """One pull by Thompson sampling: the machine that it chose, and every machine's draw in percent."""
        with self._lock:
            return self._play(_thompson, 1), (100 * self._luck.draws[: len(self._rates)]).tolist()

    def thompson_steps(self, plays: int) -> Iterator[int]:
        """Let Thompson sampling play, pausing every few milliseconds with the number of plays so far."""
        plays = whole("The number of plays", plays, 0, MAX_PLAYS)
        for played in range(0, plays, _CHUNK_PLAYS):
            with self._lock:
                self._play(_thompson, min(_CHUNK_PLAYS, plays - played))
            yield played

    def posteriors(self) -> list[Posterior]:
        with self._lock:
            return [posterior(*record) for record in zip(self._wins.tolist(), self._losses.tolist(), strict=True)]

    def regret(self, pulls: ArrayLike | None = None) -> float:
        """The wins given up, on average, by pulling each machine that often (by default, as it has been pulled)."""
        counts = self._wins + self._losses if pulls is None else self._counts("pulls", pulls)
        return round(float((self._rates.max() - self._rates) @ counts), 9)

    def _one_each(self, what: str, given: object) -> list[Any]:
        if len(items := listed(what, given, MAX_MACHINES)) != len(self._rates):
            raise InputError(f"Give {what} for each of the {len(self._rates)} machines, not for {len(items)}.")
        return items

    def _counts(self, what: str, given: object) -> Ints:
        return np.array([whole(what.title(), count, 0, MAX_PLAYS) for count in self._one_each(what, given)], np.int64)

    def _play(self, play: Callable[[_Luck, Floats, Ints, Ints, int], int], argument: int) -> int:
        """Anyone may write to the live arrays at any time, so a kernel gets checked copies."""
        rates, wins, losses = self._rates.copy(), self._wins.copy(), self._losses.copy()
        if not all(0 <= rate <= 1 for rate in rates.tolist()):
            raise InputError(f"Win rates must be from 0 to 1, not {rates.tolist()}.")
        if not all(0 <= count <= MAX_PLAYS for count in wins.tolist() + losses.tolist()):
            raise InputError(f"Wins and losses must be from 0 to {MAX_PLAYS:,}.")
        outcome = play(self._luck, rates, wins, losses, argument)
        self._wins[:], self._losses[:] = wins, losses
        return outcome


def play_slots(rates: ArrayLike = DEFAULTS.rates, plays: int = DEFAULTS.plays, seed: int = 0) -> list[Posterior]:
    """Each machine's posterior once Thompson sampling has played."""
    machines = SlotMachines(rates, seed)
    for _ in machines.thompson_steps(plays):
        pass
    return machines.posteriors()
