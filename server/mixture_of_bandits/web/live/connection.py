"""One connection's loop: commands in, ticks on time, and frames out no faster than the page draws them."""

import asyncio
import logging
import math
from time import monotonic

from fastapi import WebSocket, WebSocketDisconnect

from ...digger.models import model_named
from ...errors import InputError
from ...formats.save import save_of
from ..spare import SpareThreads
from ..warmup import Warmup
from .address import Address, read_address
from .commands import Ack, AnyCommand, OpenSave, SetModel, StartRound, parse_command
from .frames import curve_of, hello
from .messages import Autosave, Error, Message, Notice, Status
from .outbox import Outbox
from .session import Changed, Session

MAX_UNACKNOWLEDGED = 32
MAX_COMMANDS_PER_SECOND = 500
UNWATCHED_SECONDS = 120
SAVE_SECONDS = 1.0
TURBO_FRAME_SECONDS = 1 / 30
CATCH_UP_SECONDS = 0.25  # A game delayed by more than this carries on from now rather than racing.

logger = logging.getLogger(__name__)


class LiveGame:
    session: Session

    def __init__(self, socket: WebSocket, warmup: Warmup, turbo_threads: SpareThreads) -> None:
        self._socket, self._warmup, self._turbo_threads = socket, warmup, turbo_threads
        self._outbox = Outbox(socket)
        self._orders: asyncio.Queue[AnyCommand] = asyncio.Queue(64)
        self._wake = asyncio.Event()
        self._sent = self._acknowledged = 0
        self._heard_at = self._save_due = self._frame_due = 0.0
        self._tick_due = math.inf  # while no tick is scheduled

    async def serve(self) -> None:
        """Run until the page leaves. A failure here ends this game and no other."""
        tasks = [asyncio.create_task(work) for work in (self._listen(), self._outbox.deliver(), self._play())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except (WebSocketDisconnect, TimeoutError):
            pass
        except Exception:
            logger.exception("A game failed.")
            failure = Error(message="The server hit a fault in this game; its log has the details.", code="failed")
            async with asyncio.timeout(1):
                await self._socket.send_text(failure.model_dump_json())
                await self._socket.close(1011)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self.__dict__.pop("session", None)  # Tracebacks may hold this object until a collection.

    async def _listen(self) -> None:
        second_ends, received = 0.0, 0
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            now = self._heard_at = monotonic()
            if now >= second_ends:
                second_ends, received = now + 1, 0
            received += 1
            if received <= MAX_COMMANDS_PER_SECOND:
                await self._accept(message.get("text") or message.get("bytes") or "")
            elif received == MAX_COMMANDS_PER_SECOND + 1:
                text = f"Too many commands: the limit is {MAX_COMMANDS_PER_SECOND} a second, and the rest are ignored."
                self._outbox.post(Error(message=text, code="too_fast"))

    async def _accept(self, text: str | bytes) -> None:
        try:
            order = parse_command(text)
        except InputError as error:
            self._outbox.post(Error(message=str(error)))
            return
        if isinstance(order, Ack):
            if self._window_is_full:
                self._wake.set()
            self._acknowledged = max(self._acknowledged, min(order.seq, self._sent))
        else:
            await self._orders.put(order)
            self._wake.set()

    @property
    def _window_is_full(self) -> bool:
        return self._sent - self._acknowledged >= MAX_UNACKNOWLEDGED

    async def _begin(self, address: Address, complaints: list[str]) -> None:
        self._outbox.post(hello())
        if complaints:
            self._outbox.post(Error(message=" ".join([*complaints, "The default is used."]), code="address"))
        await self._compiled(address.model)
        self.session = Session(address)

    async def _play(self) -> None:
        await self._begin(*read_address(self._socket.query_params.multi_items()))
        session = self.session
        while True:
            self._wake.clear()
            now = monotonic()
            if session.running and now - self._heard_at > UNWATCHED_SECONDS:
                session.pause()
                self._outbox.post(Notice(message="Paused, because nobody was watching for two minutes."))
            self._publish(now)
            if not self._orders.empty():
                await self._obey(self._orders.get_nowait())
                await asyncio.sleep(0)  # Other games get their turn between commands.
            elif not session.running or session.held:
                self._tick_due = math.inf
                await self._sleep_until(math.inf)
            elif session.flat_out or session.speed is None:
                self._tick_due = math.inf
                await self._sprint()
            else:
                self._pace(now, period=1 / session.speed)
                await self._sleep_until(self._tick_due)

    def _pace(self, now: float, period: float) -> None:
        due = now if self._tick_due == math.inf else min(self._tick_due, now + period)
        if now >= due:
            self._turbo_threads.punctuality.note_tick(due, now)
            self.session.tick()
            self._publish(now)
            due = (due if now - due < CATCH_UP_SECONDS else now) + period
        self._tick_due = due

    async def _compiled(self, model: str) -> None:
        if self._warmup.is_ready(model):
            return
        self._outbox.post(Status(state="compiling"))
        await self._warmup.wait_for(model)
        self._outbox.post(Status(state="ready"))

    async def _obey(self, order: AnyCommand) -> None:
        self._frame_due = 0.0
        reply: Message | None
        try:
            if isinstance(order, SetModel | OpenSave):
                model = order.model if isinstance(order, SetModel) else order.save.settings.model
                await self._compiled(model_named(model).name)
            if isinstance(order, StartRound):  # It may have an opponent to train.
                reply = await asyncio.to_thread(self.session.handle, order)
            else:
                reply = self.session.handle(order)
        except InputError as error:
            reply = Error(message=str(error))
        if reply:
            self._outbox.post(reply)

    async def _sprint(self) -> None:
        """Take one turn on the turbo threads, giving up the place in their queue if a command comes first."""
        turn = self._turbo_threads.submit(self.session.sprint)
        finished = asyncio.wrap_future(turn)
        finished.add_done_callback(lambda _: None if turn.cancelled() else self._wake.set())
        try:
            await self._wake.wait()
        finally:
            cancelled = turn.cancel()
        if not cancelled and (notice := await finished):
            self._outbox.post(notice)

    async def _sleep_until(self, moment: float) -> None:
        """Wakes early for a command, or when a save falls due."""
        if Changed.SAVE in self.session.changed and not self.session.round:
            moment = min(moment, self._save_due)
        if moment == math.inf:
            await self._wake.wait()
            return
        alarm = asyncio.get_running_loop().call_later(moment - monotonic(), self._wake.set)
        await self._wake.wait()
        alarm.cancel()

    def _publish(self, now: float) -> None:
        session, post = self.session, self._outbox.post
        changed = session.changed
        if not changed or session.round:  # Frames, saves and settings would all give the board away.
            return
        sent = Changed.SETTINGS | Changed.SAVE_AT_ONCE
        if Changed.SETTINGS in changed:
            post(session.settings())
        if Changed.SAVE in changed and (now >= self._save_due or Changed.SAVE_AT_ONCE in changed):
            post(Autosave(save=save_of(session.game)))
            self._save_due, sent = now + SAVE_SECONDS, sent | Changed.SAVE
        sampled_out = session.running and session.flat_out and now < self._frame_due
        if Changed.FRAME in changed and not self._window_is_full and not sampled_out:
            if Changed.CURVE in changed:
                post(curve_of(session.game))
            self._sent += 1
            post(session.frame(self._sent))
            self._frame_due, sent = now + TURBO_FRAME_SECONDS, sent | Changed.FRAME | Changed.CURVE
        session.changed &= ~sent
