"""Which messages a page is due: settings at once, saves now and then, and frames no faster than it draws them."""

import math
from time import monotonic

from ...formats.frames import Frame
from ...formats.save import save_of
from ..warmup import Warmup
from .learning import ChartDesk
from .messages import Autosave, Message
from .reports import present_frame, settings_of
from .session import Changed, Session

MAX_UNACKNOWLEDGED = 32
SAVE_SECONDS = 1.0
PATIENT_EPISODES = 5
TURBO_FRAME_SECONDS = 1 / 30


class Newsdesk:
    def __init__(self, warmup: Warmup) -> None:
        self._warmup = warmup
        self.latest_frame: Frame | None = None
        self._charts = ChartDesk()
        self._sent = self._acknowledged = 0
        self._save_due = self._frame_due = 0.0

    @property
    def window_is_full(self) -> bool:
        return self._sent - self._acknowledged >= MAX_UNACKNOWLEDGED

    def acknowledge(self, seq: int) -> None:
        self._acknowledged = max(self._acknowledged, min(seq, self._sent))

    def hurry(self) -> None:
        """A command's frame must not wait for turbo's next one."""
        self._frame_due = 0.0

    def next_due(self, session: Session) -> float:
        return self._save_due if "save" in session.changed and not session.round else math.inf

    def news(self, session: Session) -> list[Message]:
        changed, now, transport = session.changed, monotonic(), session.transport
        if not changed or session.round:  # Frames, saves and settings would all give a round's board away.
            return []
        messages: list[Message] = [*session.replaced]
        session.replaced.clear()
        sent: set[Changed] = {"settings", "save at once"}
        if "settings" in changed:
            messages.append(settings_of(session))
        if "save" in changed and (now >= self._save_due or "save at once" in changed):
            messages.append(Autosave(save=save_of(*session.games)))
            self._save_due, sent = now + SAVE_SECONDS, sent | {"save"}
        sampled_out = transport.running and transport.flat_out and now < self._frame_due
        if "frame" in changed and not self.window_is_full and not sampled_out:
            at_rest = not (transport.running or transport.held)
            # An early episode's end must not wait for the yardsticks to compile. A later curve brings them.
            yardsticks = self._warmup.finished or session.game.episodes >= PATIENT_EPISODES
            messages += self._charts.news(session.games, session.chart, at_rest, "curve" in changed, yardsticks)
            self._sent += 1
            self.latest_frame = present_frame(session, self._sent)
            messages.append(self.latest_frame)
            self._frame_due, sent = now + TURBO_FRAME_SECONDS, sent | {"frame", "curve"}
        session.changed -= sent
        return messages
