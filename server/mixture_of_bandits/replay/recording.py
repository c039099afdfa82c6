"""A recorded episode, and the forms that it takes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec import to_builtins
from PIL import Image

from ..errors import InputError, quoted
from ..formats.files import FilePath, check_writable, replacing
from ..formats.framing import frame_of, moves_of
from ..play.game import Game
from ..play.records import Scene
from ..play.results import EpisodeResult
from ..settings import text_of
from ..world.belief import SENSOR_RADIUS
from .page import framed, page_of
from .picture import Leap, Shot, gif_of, picture_of, png_of


def checked_suffix(path: FilePath) -> str:
    """That of a file to which a replay can be saved."""
    check_writable(path)
    if (suffix := Path(path).suffix.lower()) not in (".html", ".htm", ".gif"):
        raise InputError(f"A replay is saved as .html or .gif, not as {quoted(Path(path).name)}.")
    return suffix


def _title_of(game: Game, world: str) -> str:
    trained = game.episodes_trained
    training = f", trained for {trained:,} episode{'s' * (trained != 1)}" if trained else ", untrained"
    rules = "".join(f", {name} {text_of(value)}" for name, value in game.tuned_rules.items())
    return f"{game.player.label}{training * game.model.learns} · {world} world, seed {game.seed}{rules}"


@dataclass(frozen=True, repr=False, eq=False)
class Replay:
    """One episode. It shows in a notebook, and `save` writes it as a page or a GIF."""

    title: str
    result: EpisodeResult
    scenes: tuple[Scene, ...]  # before the first move, and after each
    moves: tuple[int, ...]  # the player's, by action

    @classmethod
    def record(cls, game: Game) -> Self:
        """Have `game` play an episode from its start."""
        game.restart_episode()
        scenes = [game.scene()]
        title = _title_of(game, scenes[0].world)
        while not scenes[-1].over:
            results = game.step()
            scenes.append(game.scene())
        return cls(title, results[0], tuple(scenes), game.model.kit.moves)

    def __repr__(self) -> str:
        return f"<Replay: {self.title}; {self.result.ticks} ticks, regret {self.result.regret:.2f}>"

    def _repr_html_(self) -> str:
        return framed(self.title, self.html())

    def _repr_png_(self) -> bytes:
        """For viewers that run no scripts."""
        return png_of(picture_of(self._shots()[-1]))

    def episode(self) -> dict[str, object]:
        """As plain data, for a page to draw."""
        frames = to_builtins([frame_of(scene, "") for scene in self.scenes])
        moves = to_builtins(moves_of(self.moves))
        return {"frames": frames, "moves": moves, "sensorRadius": SENSOR_RADIUS, "regret": self.result.regret}

    def html(self) -> str:
        """A whole page, which needs no server and no network."""
        return page_of(self.title, self.episode())

    def pictures(self) -> list[Image.Image]:
        """The GIF's frames, as Pillow images: one before the first move, and one after each."""
        return [picture_of(shot) for shot in self._shots()]

    def save(self, path: FilePath) -> None:
        """As a page or as a GIF, by the name's ending."""
        is_gif = checked_suffix(path) == ".gif"
        content = gif_of(self._shots(), picture_of) if is_gif else self.html().encode(errors="replace")
        with replacing(path) as file:
            file.buffer.write(content)

    def _shots(self) -> list[Shot]:
        shots, leaps = [], []
        for scene in self.scenes:
            known, tick, plan = scene.observation, scene.tick, []
            if tick:
                leaps.append(Leap(tick.observation.cell, self.moves[tick.action], known.cell))
                if tick.reasons and tick.reasons.plans is not None and not scene.over:
                    plan = tick.reasons.plans[tick.action].tolist()
            seen = scene.cells, scene.marker, known, scene.gold_belief, tuple(leaps), scene.gold_total, scene.over
            shots.append(Shot(*seen, gate_fired=bool(tick and tick.banned), plan=plan))
        return shots
