"""One connection's loop: when each command and tick is played, and on which thread."""

import asyncio
import logging
import math
from collections.abc import Callable
from functools import partial
from time import monotonic

from fastapi import WebSocket, WebSocketDisconnect
from msgspec.structs import replace

from ...agents.interface import AgentError
from ...errors import InputError
from ..served import ServedAgents
from ..spare import SpareThreads
from ..warmup import Warmup
from .address import read_address
from .commands import Ack, AnyCommand
from .inbox import commands_from
from .messages import Error, Message, Notice, json_of
from .metronome import Metronome
from .newsdesk import Newsdesk
from .outbox import Outbox
from .own_thread import OwnThread
from .reloading import fault_of, outdated, reload
from .reports import hello
from .session import Session

UNWATCHED_SECONDS = 120
CATCH_UP_SECONDS = 0.35  # The most that a delayed game makes up for, and so the longest burst that a page evens out.
STUCK_SECONDS = 0.5  # An agent that has been busy for this long when its file is saved is not waited for.

logger = logging.getLogger(__name__)


def _next_due(due: float, now: float, period: float) -> float:
    return max(due, now - CATCH_UP_SECONDS) + period


class LiveGame:
    session: Session

    def __init__(
        self, socket: WebSocket, roster: ServedAgents, warmup: Warmup, turbo_threads: SpareThreads, metronome: Metronome
    ) -> None:
        self._socket, self._roster, self._warmup = socket, roster, warmup
        self._turbo_threads, self._metronome = turbo_threads, metronome
        self._outbox, self._newsdesk = Outbox(socket), Newsdesk(warmup)
        self._orders: asyncio.Queue[AnyCommand] = asyncio.Queue(64)
        self._wake = asyncio.Event()
        self._own_thread = OwnThread(warmup, self._outbox)
        self._heard_at = 0.0
        self._roster_version, self._stopped_by_agent = roster.version, False
        self._tick_due = math.inf  # while no tick is scheduled
        self._failure: asyncio.Future[None] = asyncio.Future()  # of a tick that the metronome ran

    async def serve(self) -> None:
        """Run until the page leaves. A failure here ends this game and no other."""
        tasks = [
            *map(asyncio.create_task, (self._listen(), self._outbox.deliver(), self._outbox.stalled(), self._play()))
        ]
        self._roster.listeners.add(self._file_saved)
        try:
            done, _ = await asyncio.wait([*tasks, self._failure], return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except WebSocketDisconnect:
            pass
        except Exception:
            logger.exception("A game failed.")
            failure = Error(message="The server hit a fault in this game; its log has the details.", code="failed")
            async with asyncio.timeout(1):
                await self._socket.send_text(json_of(failure))
                await self._socket.close(1011)
        finally:
            self._roster.listeners.discard(self._file_saved)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._own_thread.close()
            if session := self.__dict__.pop("session", None):  # Tracebacks may hold this object until a collection.
                for game in session.games:
                    game.close()

    async def _listen(self) -> None:
        async for order in commands_from(self._socket, self._outbox):
            self._heard_at = monotonic()
            if isinstance(order, Ack):
                if self._newsdesk.window_is_full:
                    self._wake.set()
                self._newsdesk.acknowledge(order.seq)
                continue
            if order.type == "pause" and self._own_thread.is_busy():
                self._pause_at_once()
            await self._orders.put(order)
            self._wake.set()

    def _pause_at_once(self) -> None:
        """While the game's own thread is busy. The command is also obeyed in its turn, and confirmed then."""
        if (frame := self._newsdesk.latest_frame) and not self.session.round:
            self.session.transport.running = False
            self._outbox.post(replace(frame, running=False))

    def _file_saved(self) -> None:
        self._wake.set()
        asyncio.get_running_loop().call_later(STUCK_SECONDS, self._stop_stuck_code)

    def _stop_stuck_code(self) -> None:
        if "session" in self.__dict__ and self._own_thread.is_busy(STUCK_SECONDS / 2):
            for game in outdated(self.session):
                game.close()

    async def _reload(self) -> None:
        self._roster_version, carry_on = self._roster.version, self._stopped_by_agent
        self._stopped_by_agent &= not outdated(self.session)
        self._outbox.post(hello(self._roster))
        await self._do(partial(reload, self.session, carry_on), aside=True)

    async def _play(self) -> None:
        address, complaints = read_address(self._socket.query_params.multi_items(), self._roster)
        self._outbox.post(hello(self._roster))
        if complaints:
            self._outbox.post(Error(message=" ".join([*complaints, "The default is used."]), code="address"))
        session = self.session = await self._own_thread.run(lambda: Session(address, self._roster))
        transport = session.transport
        await self._do(partial(fault_of, session))
        while True:
            self._wake.clear()
            if transport.running and self._is_unwatched(monotonic()):
                self._outbox.post(Notice(message="Paused, because nobody was watching for two minutes."))
                await self._do(session.pause)
            if self._roster_version != self._roster.version:
                await self._reload()
            elif not self._orders.empty():
                await self._obey(self._orders.get_nowait())
                await asyncio.sleep(0)  # Other games get their turn between commands.
            elif transport.running and not transport.held and transport.flat_out:
                self._tick_due = math.inf
                await self._sprint()
            else:
                await self._pace(transport.period)

    def _is_unwatched(self, now: float) -> bool:
        return now - self._heard_at > UNWATCHED_SECONDS

    @property
    def _is_quick(self) -> bool:
        """Whether its work is sure to be brief, and so may be done on the event loop or a shared thread."""
        return self._warmup.finished and all(game.model.runs != "in its own process" for game in self.session.games)

    def _attempt(self, session: Session, work: Callable[[], Message | None], pauses: bool = True) -> list[Message]:
        """Its reply or its refusal, and then the news."""
        try:
            reply = work()
        except InputError as error:
            reply = Error(message=str(error), code="agent" if isinstance(error, AgentError) else "refused")
        if isinstance(reply, Error) and (pauses or reply.code == "agent"):
            self._stopped_by_agent |= session.transport.running
            session.pause()
        return [*filter(None, [reply]), *self._newsdesk.news(session)]

    async def _do(self, work: Callable[[], Message | None], pauses: bool = True, aside: bool = False) -> None:
        attempt = partial(self._attempt, self.session, work, pauses)
        for message in attempt() if self._is_quick and not aside else await self._own_thread.run(attempt):
            self._outbox.post(message)

    async def _obey(self, order: AnyCommand) -> None:
        self._newsdesk.hurry()
        self._stopped_by_agent &= order.type != "pause"
        aside = order.type == "round_start" or bool(self._roster.files)  # It may train an opponent, or start a file.
        await self._do(partial(self.session.handle, order), pauses=False, aside=aside)

    async def _pace(self, period: float | None) -> None:
        """Tick if one is due; else send any news, and sleep until there is something to do."""
        now = monotonic()
        due = math.inf if period is None else now if self._tick_due == math.inf else min(self._tick_due, now + period)
        self._tick_due, by_metronome = due, self._is_quick and period
        if period and now >= due and not by_metronome:
            await self._do(self.session.tick)
            self._tick_due = _next_due(due, now, period)
        elif self.session.changed:
            await self._do(lambda: None)
        if by_metronome:
            with self._metronome.beating(self._beat, due):
                await self._wake.wait()
        else:
            await self._sleep_until(min(self._tick_due, self._newsdesk.next_due(self.session)))

    def _beat(self) -> float:
        """A tick for the metronome, while the game's own task sleeps. Returns when the next is due."""
        session, now = self.session, monotonic()
        if self._wake.is_set() or self._is_unwatched(now) or not (period := session.transport.period):
            self._wake.set()
            return math.inf
        self._turbo_threads.punctuality.note_tick(self._tick_due, now)
        try:
            # A game that is behind plays all that it owes together, which costs less than one at a time.
            while session.transport.running:
                for message in self._attempt(session, session.tick):
                    self._outbox.post(message)
                self._tick_due = _next_due(self._tick_due, now, period)
                if self._tick_due > now:
                    break
        except Exception as error:
            self._failure.set_exception(error)
            return math.inf
        return self._tick_due

    async def _sprint(self) -> None:
        """Take one turn on the turbo threads, giving up the place in their queue if a command comes first."""
        if not self._is_quick:
            return await self._do(self.session.sprint)
        turn = self._turbo_threads.submit(partial(self._attempt, self.session, self.session.sprint))
        finished = asyncio.wrap_future(turn)
        finished.add_done_callback(lambda _: None if turn.cancelled() else self._wake.set())
        try:
            await self._wake.wait()
        finally:
            cancelled = turn.cancel()
        for message in [] if cancelled else await finished:
            self._outbox.post(message)
        return None

    async def _sleep_until(self, moment: float) -> None:
        """Wakes early for a command."""
        if moment == math.inf:
            await self._wake.wait()
            return
        alarm = asyncio.get_running_loop().call_later(moment - monotonic(), self._wake.set)
        await self._wake.wait()
        alarm.cancel()
