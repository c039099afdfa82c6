"""The one numba decorator, and where its compiled code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_KERNEL_SOURCES = ("compiled/*.py", "digger/**/*.py", "bandits/*.py", "arena/clairvoyant.py")
_config: Any = numba.config


def _cache_folder() -> str | None:
    """A writable folder named for the kernels' sources, or None to compile at every launch.

    numba alone would keep a caller's old code when a callee or constant in another file changes.
    """
    digest = hashlib.sha256(f"{numba.__version__} {_config.BOUNDSCHECK}".encode())
    for pattern in _KERNEL_SOURCES:
        for source in sorted(_PACKAGE.glob(pattern)):
            digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mixture-of-bandits")
    folder = Path(root, digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE_FOLDER = _cache_folder()


def kernel(function: Function, inline: bool = False) -> Function:
    """Compile a hot function. It releases the GIL, and it checks no bounds: validate before calling."""
    compiler = numba.njit(  # type: ignore[call-overload]
        cache=_CACHE_FOLDER is not None,
        nogil=True,
        forceinline=inline,
        error_model="numpy",
        fastmath={"reassoc", "contract", "nsz"},  # Sums may vectorise; NaN and infinity keep their meaning.
        no_cfunc_wrapper=True,
    )
    # numba reads the folder as it decorates, so the user's own numba code keeps its own cache.
    users_folder, _config.CACHE_DIR = _config.CACHE_DIR, _CACHE_FOLDER
    try:
        return cast(Function, compiler(function))
    finally:
        _config.CACHE_DIR = users_folder


def inlined_kernel(function: Function) -> Function:
    """A kernel so brief that the call to it shows in a profile. Inlining costs compile time, so measure first."""
    return kernel(function, inline=True)
