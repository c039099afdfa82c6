"""What a page is told about the models, and about its own session."""

from ...agents import gate
from ...agents.models import MODELS, Model
from ...agents.players import Roster
from ...formats.board_link import pack_board
from ...formats.files import MAX_BYTES
from ...settings import RULES, text_of
from ...world.belief import SENSOR_RADIUS
from ...world.board import MAX_TICKS, SIZE, TICK_COST, score_of
from ...world.moves import MOVES
from .address import DEFAULT_SPEED, parameters_of
from .commands import MAX_SPEED
from .frames import frame_of
from .messages import Frame, Hello, ModelInfo, MoveInfo, Settings
from .session import Session
from .transport import TRAINING_EPISODES

_MOVES = [
    MoveInfo(kind=kind, heading=heading, path=[down * SIZE + right for down, right in path])
    for kind, heading, path in MOVES
]


def _model_info(model: Model) -> ModelInfo:
    return ModelInfo(
        name=model.name,
        label=model.label,
        summary=model.summary,
        featured=MODELS.get(model.name) is model,
        plans=bool(model.own_terms),
        moves=[_MOVES[move] for move in model.kit.moves],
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


def settings_of(session: Session) -> Settings:
    game, easel = session.game, session.easel
    return Settings(
        applied=session.applied,
        model=game.model.name,
        world=easel.world,
        seed=game.seed,
        speed=session.transport.speed,
        gate=game.gate,
        gate_mode=game.gate_mode,
        frozen=game.frozen,
        values=game.settings,
        tuned={name: text_of(value) for name, value in (game.tuned_rules | game.player.tuned_settings).items()},
        address=parameters_of(session.address),
        board=easel.board and pack_board(easel.board),
        earlier_boards=[pack_board(board) for board in easel.latest_boards()],
        can_undo=bool(easel.done),
        can_redo=bool(easel.undone),
    )


def present_frame(session: Session, seq: int = 0) -> Frame:
    game = session.game
    return frame_of(game.scene(), game.model.name, seq, session.applied, session.transport.running, session.games_begun)
