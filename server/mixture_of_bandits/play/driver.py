"""Drives one agent through its worlds. It checks nothing and locks nothing: `Game` does that."""

import math
from time import perf_counter
from typing import Any, Self

import numpy as np

from ..agents.compiled import CompiledAgent, senses_of
from ..agents.gate import ABSENT, INPUT_COUNT, LABEL_KINDS, MODES, bypass_risk, count_labels, labels_missing
from ..agents.interface import Agent, Step, entropy_of
from ..agents.models import CHUNK_SECONDS, Model
from ..world.belief import rebuild_sums
from ..world.board import NO_CELL, score_of
from ..world.episode import reveal
from ..world.moves import LONG_LEAPS
from ..world.observation import Lens, Observation
from ..world.senses import Sensed
from ..world.worlds import PAINTED, WORLDS
from .choice import exploration_rate
from .loop import BY_VALUES, begin_boxed, fused, settle
from .records import GateReading, GateStatus, Scene, Tick
from .results import EpisodeResult, results_of
from .run import NO_LABEL, TALLY, Run, end_episode

_MOST_RESULTS = 256  # of one call to the fused loop
_read_clock = Run.reader("world.episode", "world.senses.belief.tick", "world.ground.over", "frozen")
_read_events = Run.reader("ticks", "last_firing", "last_queen_jump")
_read_choice = Run.reader(*(f"choice.{name}" for name in ("first_pick", "explored", "risk", "gate_fired")), "label")
_read_gate = Run.reader(*(f"gate.{name}" for name in ("mode", "fitted", "labels_logged", "threshold", "fires")))
_read_gate_scores = Run.reader("gate.accuracy", "gate.balanced_accuracy", "gate.positive_share")
_read_ground = Run.reader(*(f"world.ground.{name}" for name in ("start", "gold_total", "gold_dug", "stones")))
_read_setting = Run.reader("world.kind", "world.painted_start", "world.senses.belief.stone_cost", "epsilon")


class Driver:
    def __init__(self, model: Model, agent: Agent, run: Run, lens: Lens, tick: Tick | None = None) -> None:
        self.model, self.agent, self.run, self.lens, self.tick = model, agent, run, lens, tick
        # Reading a record's field from Python is slow, so the parts in constant use are held.
        self.world, self.ground, self.belief = run.world, run.world.ground, run.world.senses.belief
        self._boxed, self._sensed = run.boxed, run.memory[: Sensed.layout.itemsize]
        self._memory, self._cells, gate = run.memory, self.ground.cells, run.gate
        self._gate_inputs, self._gate_weights, self._gate_labels = gate.inputs, gate.weights, gate.labels
        self._after_tick: Observation | None = None  # while nothing has changed since
        self._values = run.choice.values[: len(model.kit.moves)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Driver, (self.model, self.agent, self.run, self.lens, self.tick)

    def twin(self) -> Self:
        return type(self)(self.model, self.agent.twin(), self.run.clone(), self.lens)

    @property
    def is_fused(self) -> bool:
        return isinstance(self.agent, CompiledAgent)

    def observe(self) -> Observation:
        held, training = self._after_tick, not self.run.frozen
        if held and held.lens is self.lens and held.training == training:
            return held
        return Observation(bytes(self._sensed), self.lens, training)

    def clock(self) -> tuple[int, int, bool]:
        """The episode, its tick, and whether it is over."""
        return _read_clock(self._memory)[:3]

    def ticks_since(self) -> dict[str, int | None]:
        ticks, firing, jump = _read_events(self._memory)
        return {"firing": ticks - firing if firing else None, "queen_jump": ticks - jump if jump else None}

    def restart(self, episode: int) -> None:
        self.world.episode, self.tick = episode, None
        begin_boxed(self._boxed)
        self.board_changed()

    def board_changed(self) -> None:
        self._after_tick = None
        self.agent.interrupt()
        if self.model.sees_board:
            reveal(self.world)
            self.agent.look(self.ground.cells.copy(), self.observe())

    def step(self) -> list[EpisodeResult]:
        """Play one tick, and leave its record in `tick`."""
        if not isinstance(agent := self.agent, CompiledAgent):
            return self._play_by_interface(1, 1, math.inf, recording=True)
        before = self._take_up()
        action, reward, over = fused(agent.kernels).tick(self._boxed, agent.mind.boxed, agent.memory)
        after = self._after_tick = Observation(bytes(self._sensed), self.lens, before.training)
        self.tick = self._record(before, True, False, action, reward)
        if over and before.training:
            agent.fit(after, over)
        return self._end_episode() if over else []

    def advance(self, ticks: int | None, episodes: int) -> list[EpisodeResult]:
        """Play `ticks` ticks, or for a few milliseconds, but at most `episodes` episodes. It leaves no record."""
        agent, self.tick, self._after_tick = self.agent, None, None
        if not isinstance(agent, CompiledAgent):
            seconds = CHUNK_SECONDS if ticks is None else math.inf
            return self._play_by_interface(2**62 if ticks is None else ticks, episodes, seconds, recording=False)
        ticks = self.model.chunk_ticks if ticks is None else ticks
        tallies = np.empty(min(episodes, _MOST_RESULTS), TALLY)
        ended = fused(agent.kernels).play(self._boxed, agent.mind.boxed, agent.memory, ticks, tallies)
        return results_of(tallies[:ended], self.belief.stone_cost)

    def _play_by_interface(self, ticks: int, episodes: int, seconds: float, recording: bool) -> list[EpisodeResult]:
        """The tick loop for any agent: observe, act, learn."""
        agent, training, deadline = self.agent, not self.run.frozen, perf_counter() + seconds
        results: list[EpisodeResult] = []
        observation = None
        for _ in range(ticks):
            observation = observation or self._take_up()
            decision = agent.act(observation)
            if decision.values is not None:
                self._values[:] = decision.values
            action, reward, over = settle(self._boxed, BY_VALUES if decision.action is None else decision.action)
            after = self._after_tick = Observation(bytes(self._sensed), self.lens, training)
            if recording:
                self.tick = self._record(observation, decision.values is not None, decision.explored, action, reward)
            if over:
                results += self._end_episode()
            if training:
                agent.learn(Step(observation, action, reward, *((None, after) if over else (after, None))))
            observation = None if over else after
            if len(results) == episodes or perf_counter() > deadline:
                break
        return results

    def _end_episode(self) -> list[EpisodeResult]:
        end_episode(self.run, tallies := np.empty(1, TALLY), 0)
        return results_of(tallies, self.belief.stone_cost)

    def _take_up(self) -> Observation:
        """Where the game stands, or else the start of its next episode."""
        episode, tick, over = self.clock()
        if over:
            self.restart(episode + 1)
        if over or tick == 0:
            self.agent.begin_episode(entropy_of(self.world.seed, self.world.suite, episode + over))
        return self.observe()

    def _record(self, observation: Observation, has_values: bool, explored: bool, action: int, reward: float) -> Tick:
        first_pick, engine_explored, risk, fired, label = _read_choice(self._memory)
        values = np.frombuffer(self._values.tobytes()) if has_values else None
        return Tick(
            observation,
            values,
            banned=LONG_LEAPS if fired else range(0),
            reasons=None if values is None else self.agent.reasons(observation, values),
            first_pick=first_pick,
            action=action,
            explored=explored or engine_explored,
            reward=round(reward, 6),
            gate=self._gate_reading(risk, fired, self._gate_inputs.tolist()),
            label=None if label == NO_LABEL else label,
        )

    def revalue(self) -> None:
        """Show the latest tick's options as the agent would weigh them now, if that costs it no thought."""
        if (tick := self.tick) and tick.reasons and (weights := self.agent.weights).keys() == set(tick.reasons.terms):
            observation = Observation(bytes(tick.observation), self.lens, tick.observation.training)
            values = observation.features @ [weights.get(name, 0.0) for name in observation.feature_names]
            self.tick = tick._replace(values=values, reasons=self.agent.reasons(observation, values), revalued=True)

    def _gate_reading(self, risk: float, fired: bool, inputs: list[float]) -> GateReading | None:
        mode, fitted, *_ = _read_gate(self._memory)
        if mode == ABSENT:
            return None
        return GateReading(risk if fitted else None, fired, tuple(inputs), tuple(self._gate_weights.tolist()))

    def _gate_forecast(self, observation: Observation) -> GateReading | None:
        belief, inputs = senses_of(observation).belief, np.empty(INPUT_COUNT)
        rebuild_sums(belief)
        return self._gate_reading(bypass_risk(self._gate_weights, belief, inputs), False, inputs.tolist())

    def gate_status(self) -> GateStatus | None:
        mode, fitted, logged, threshold, fires = _read_gate(self._memory)
        if mode == ABSENT:
            return None
        held, positives = count_labels(self._gate_labels, logged)
        missing, kind = labels_missing(held, positives)
        scores = _read_gate_scores(self._memory)
        return GateStatus(MODES[mode], threshold, fitted, fires, held, positives, missing, LABEL_KINDS[kind], *scores)

    def scene(self) -> Scene:
        observation, (episode, tick, over, frozen) = self.observe(), _read_clock(self._memory)
        start, gold_total, gold_dug, stones = _read_ground(self._memory)
        kind, marker, stone_cost, epsilon = _read_setting(self._memory)
        return Scene(
            episode=episode,
            world=WORLDS[kind],
            cells=self._cells.tobytes(),
            start=start,
            marker=marker if kind == PAINTED and marker != NO_CELL else None,
            gold_total=gold_total,
            gold_dug=gold_dug,
            stones=stones,
            score=score_of(gold_dug, stones, tick, stone_cost),
            over=over,
            observation=observation,
            gold_belief=self.agent.gold_belief(observation),
            epsilon=0.0 if frozen else exploration_rate(epsilon, episode),
            ticks_missing=self.agent.ticks_missing,
            gate=self.gate_status(),
            gate_reading=self.tick.gate if self.tick else self._gate_forecast(observation),
            tick=self.tick,
        )
