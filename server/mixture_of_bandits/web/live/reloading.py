"""Following an agent file as it is edited: the run carries on with the new code."""

from ...play.game import Game
from .messages import Error, Notice
from .notices import reloaded
from .seats import Seat
from .session import EVERYTHING, Session


def outdated(session: Session) -> list[Game]:
    return [
        game
        for game in session.games
        if session.roster.get(game.model.name.lower(), game.model).make is not game.model.make
    ]


def fault_of(session: Session) -> Error | None:
    """Why a seat's file does not load, if it does not."""
    return next((Error(message=game.model.fault, code="agent") for game in session.games if game.model.fault), None)


def reload(session: Session, carry_on: bool) -> Notice | Error | None:
    """`carry_on` restarts a game that a mistake in the old code had paused."""
    if not (stale := outdated(session)):
        return fault_of(session)
    session.changed.update(EVERYTHING)
    session.depart("reload")
    for index, game in enumerate(session.games):
        if game in stale:
            session.seats[index] = Seat(game.handed_to(session.roster[game.model.name.lower()]))
    episode = max(game.episodes for game in session.games)
    for game in session.games:  # A race starts the episode again in step.
        game.restart_episode(episode)
    if fault := fault_of(session):
        return fault
    session.transport.running |= carry_on and not session.round
    heir = next(game for game in session.games if game.model.name == stale[0].model.name)
    return Notice(message=reloaded(stale[0], heir))
