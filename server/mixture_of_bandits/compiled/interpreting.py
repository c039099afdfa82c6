"""At a first launch, light kernels run as the plain Python that they are, so that nobody waits for the compiler."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np


class _Mood(threading.local):
    is_impatient = False


_mood = _Mood()


@contextmanager
def impatience() -> Iterator[None]:
    """Meanwhile this thread compiles no light kernel. It takes each up once another thread has compiled it."""
    _mood.is_impatient = True
    try:
        yield
    finally:
        _mood.is_impatient = False


def _as_numba_returns(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_as_numba_returns, result))
    return result.item() if isinstance(result, np.generic) else result


def interpret_while_waiting(compiled: Any) -> None:
    """numba asks `_compile_for_args` what to call, and only when it has no code yet, so later calls pay nothing."""
    compile_for = compiled._compile_for_args

    def interpret(*arguments: Any) -> Any:
        with np.errstate(all="ignore"):  # The streams' arithmetic wraps around.
            return _as_numba_returns(compiled.in_python(*arguments))

    def choose(*arguments: Any) -> Callable[..., Any]:
        signature = tuple(map(compiled.typeof_pyval, arguments))
        if _mood.is_impatient and not compiled._cache.holds(signature, compiled.targetctx):
            return interpret
        return compile_for(*arguments)  # type: ignore[no-any-return]

    compiled._compile_for_args = choose
