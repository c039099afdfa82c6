"""What a page is told about the models, and about its own session."""

from contextlib import suppress
from itertools import islice
from statistics import fmean

from msgspec.structs import asdict

from ...agents import gate
from ...agents.interface import AgentError
from ...agents.models import MODELS, Model
from ...agents.players import Roster
from ...formats.board_link import pack_board
from ...formats.files import MAX_BYTES
from ...formats.frames import Frame, Standing
from ...formats.framing import frame_of, moves_of, outlook_of
from ...play.game import Game
from ...settings import RULES, text_of
from ...world.belief import SENSOR_RADIUS
from ...world.board import MAX_TICKS, TICK_COST, score_of
from .address import DEFAULT_SPEED, parameters_of, plain_name
from .commands import MAX_SPEED
from .lineup import difference
from .messages import Hello, ModelInfo, SeatSettings, Settings
from .seats import Seat
from .session import Session
from .transport import TRAINING_EPISODES

STANDING_EPISODES = 10


def _model_info(model: Model) -> ModelInfo:
    return ModelInfo(
        name=model.name,
        label=model.label,
        summary=model.summary,
        featured=MODELS.get(model.name) is model,
        plans=bool(model.own_terms),
        refits=model.refits,
        moves=moves_of(model.kit.moves),
        terms=[(term.name, term.label) for term in model.terms],
        settings=[setting._asdict() for setting in model.settings.values()],
    )


def hello(roster: Roster) -> Hello:
    return Hello(
        models=[_model_info(model) for model in roster.values()],
        rules=[rule._asdict() for rule in RULES.values()],
        gate_terms=[(term.name, term.label) for term in gate.GATE_INPUTS],
        labels_to_fit=gate.LABELS_TO_FIT,
        labels_per_class=gate.LABELS_PER_CLASS,
        max_labels=gate.MAX_LABELS,
        max_ticks=MAX_TICKS,
        gold_reward=score_of(1, 0, 0, 0.0),
        tick_cost=TICK_COST,
        sensor_radius=SENSOR_RADIUS,
        default_speed=DEFAULT_SPEED,
        max_speed=MAX_SPEED,
        max_file_kib=MAX_BYTES // 1024,
        training_episodes=TRAINING_EPISODES,
    )


def _seat_settings(game: Game, other: Game) -> SeatSettings:
    return SeatSettings(
        model=game.model.name,
        player=plain_name(game.player),
        difference=difference(game, other),
        gate=game.gate,
        gate_mode=game.gate_mode,
        values=game.settings,
        tuned={name: text_of(value) for name, value in (game.tuned_rules | game.player.tuned_settings).items()},
    )


def settings_of(session: Session) -> Settings:
    game, other, easel = session.game, session.games[-1], session.easel
    return Settings(
        **asdict(_seat_settings(game, other)),
        applied=session.applied,
        rival=None if other is game else _seat_settings(other, game),
        world=easel.world,
        seed=game.seed,
        speed=session.transport.speed,
        frozen=game.frozen,
        address=parameters_of(session.address),
        departure=session.departure,
        board=pack_board(easel.board) if easel.board else None,
        earlier_boards=[pack_board(board) for board in easel.latest_boards()],
        can_undo=bool(easel.done),
        can_redo=bool(easel.undone),
    )


def _standing(games: list[Game]) -> Standing | None:
    """A seat may be an episode ahead of the other, and one that was painted over counts for neither."""
    regrets = [
        {result.episode: result.regret for result in islice(reversed(game.history.recent), STANDING_EPISODES + 1)}
        for game in games
    ]
    if not (shared := sorted(regrets[0].keys() & regrets[1].keys())[-STANDING_EPISODES:]):
        return None
    return Standing(episodes=len(shared), regrets=[fmean(own[episode] for episode in shared) for own in regrets])


def _seat_frame(session: Session, seat: Seat, seq: int) -> Frame:
    game, running = seat.game, session.transport.running
    frame = frame_of(seat.highlights.scene(), game.model.name, seq, session.applied, running, session.games_begun)
    frame.highlights = seat.highlights.events
    # A file's twin is not asked: it shares the file's globals, and may be slow.
    if not (frame.decision or frame.over or running) and game.episodes and game.model.runs != "in its own process":
        with suppress(AgentError):  # It is reported when the agent makes the move for real.
            frame.outlook = outlook_of(game)
    return frame


def present_frame(session: Session, seq: int = 0) -> Frame:
    frame = _seat_frame(session, session.seats[0], seq)
    if len(session.seats) > 1:
        frame.rival, frame.standing = _seat_frame(session, session.seats[1], seq), _standing(session.games)
    return frame
