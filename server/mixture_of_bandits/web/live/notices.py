"""The sentences that tell the user what a command did."""

from collections.abc import Iterable, Mapping

from ...agents.guests.state import omissions
from ...play.game import Game
from ...play.records import Scene
from ...settings import Value, text_of

START_WAITS = "The digger starts there from the next episode."
MARKER_CLEARS = "The start marker emptied the cell under it."
MARKER_GONE = "That painted over the start marker, so the digger starts anywhere."
# Why a run's address may not replay it, by what changed the run after it had begun.
DEPARTURES = {
    **dict.fromkeys(("paint", "generate", "open_board", "undo", "redo", "world"), "its board was changed on the way"),
    **dict.fromkeys(("tune", "gate", "frozen"), "its settings were changed on the way"),
    "refit": "it was refitted by hand",
    "reload": "its agent's file was changed on the way",
    "open_save": "it was opened from a save",
    "resume": "it was picked up after a reload or a lost connection, without the moves that it had learned from",
}
_UNDO_HINT = " Undo brings back your earlier painting."


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def new_world(world: str, waits: bool) -> str:
    return f"{world.capitalize()} worlds from {'the next episode' if waits else 'now'} on."


def adopted(replaces_painting: bool) -> str:
    return "This board is now your painting, replayed every episode." + _UNDO_HINT * replaces_painting


def new_painting(description: str, replaces_painting: bool) -> str:
    return f"{description} is now your painting." + _UNDO_HINT * replaces_painting


def travelled(world: str, world_before: str, has_painting: bool) -> str:
    """After an undo or a redo."""
    if world == "painted":
        return "Only cells change, never learning." if world_before == world else "Your painting is back in play."
    painting = "Your earlier painting is kept" if has_painting else "There is no painting now"
    return f"{painting}, and the world is {'still' if world == world_before else 'back to'} {world}."


def frozen(on: bool) -> str:
    return "Frozen: no learning and no exploring." if on else "Learning again."


def started_afresh(cause: str, was_trained: bool, has_painting: bool, thawed: bool) -> str:
    kept = ", your painting is kept" * has_painting
    earlier = " The trained game is under Earlier games." * was_trained
    return f"{cause}: learning starts afresh{kept}.{earlier}{' Freeze is off, so that it can learn.' * thawed}"


def _setting(game: Game, name: str, value: Value) -> str:
    if name == "without":
        return f"It does without {str(value).replace('+', ', ')}." if value else "It uses every feature."
    return f"{game.model.settings[name].label} is now {text_of(value)}."


def tuned(game: Game, changes: Mapping[str, Value], refitted: bool) -> str:
    said = " ".join(_setting(game, name, value) for name, value in changes.items())
    if refitted or not game.episodes:
        return said
    return said + (_wait_for_replay(game) or " That shows as it plays on.")


def rebuilt(game: Game, changes: Mapping[str, Value]) -> str:
    return f"{tuned(game, changes, True)} That starts its learning afresh. The trained game is under Earlier games."


def trained(played: int, learned_from: int) -> str:
    if learned_from == played:
        return f"Trained for {_counted(played, 'episode')}. Press Start to watch."
    share = f"learning from {learned_from:,}" if learned_from else "without learning"
    return f"Played {_counted(played, 'episode')}, {share}. Press Start to watch."


def _wait_for_replay(game: Game) -> str:
    if game.frozen:
        return " It is frozen."
    missing = game.scene().ticks_missing
    return f" Q refits wait for {missing:,} new ticks." if missing > 1 else ""


def left_out_of(games: Iterable[Game]) -> str:
    return "".join(f" {text}" for text in dict.fromkeys(omissions(game.progress().state) for game in games) if text)


def reloaded(before: Game, game: Game) -> str:
    had, has = (each.progress().state.get("attributes", {}) for each in (before, game))
    lost = [name for name in had if name not in has] + before.progress().state.get("left_out", [])
    but = f" except {', '.join(lost)}" * bool(lost)
    kept = f" It keeps what it had learned{but}; Reset starts afresh." * (before.model.learns or game.model.learns)
    return f"Reloaded {game.model.label}.{kept}"


def opened(game: Game, replaces_painting: bool) -> str:
    hint = _UNDO_HINT * replaces_painting
    return f"Opened {game.model.label} at episode {game.episodes:,}.{_wait_for_replay(game)}{left_out_of([game])}{hint}"


def resumed(game: Game) -> str:
    return f"Resumed at the start of episode {game.episodes:,}.{_wait_for_replay(game)}{left_out_of([game])}"


def refitted(game: Game, before: Scene, has_fit: bool) -> str:
    if not has_fit:
        return f"{game.model.label} has no fit to run: it learns {'as it goes' if game.model.learns else 'nothing'}."
    missing, gate = before.ticks_missing, before.gate
    sentence = f"Q needs {_counted(missing, 'more tick')} first." if missing else "Refitted Q."
    if gate and gate.labels_missing:
        kind = "" if gate.kind_missing == "any" else f"{gate.kind_missing} "
        return f"{sentence} The gate needs {_counted(gate.labels_missing, f'more {kind}label')}."
    return f"{sentence} Refitted the gate on {gate.labels} labels." if gate else sentence
