"""Compiled code kept between launches. It can only save time: a file that is missing or damaged is compiled again."""

import contextlib
import hashlib
import os
import pickle
import secrets
import sys
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_DIGEST_BYTES = 32
_numba: Any = numba


class KernelCache(NullCache):
    """One checksummed file for each kernel and signature, named for everything that went into its code.

    numba's own cache keeps a caller's old code when a callee or a constant changes, and fails on a damaged file.
    """

    def __init__(self, name: str, fingerprint: str) -> None:
        self._name, self._fingerprint = name, fingerprint

    def _path(self, signature: object, codegen: Any) -> Path:
        tools = (sys.version, numba.__version__, np.__version__, _numba.config.BOUNDSCHECK, codegen.magic_tuple())
        digest = hashlib.sha256(repr((self._fingerprint, signature, tools)).encode()).hexdigest()
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mixture-of-bandits")
        return Path(folder, f"{self._name}-{digest[:24]}.kernel")

    def holds(self, signature: object, target_context: Any) -> bool:
        return os.path.exists(self._path(signature, target_context.codegen()))

    def load_overload(self, sig: object, target_context: Any) -> object:
        target_context.refresh()
        path = self._path(sig, target_context.codegen())
        with contextlib.suppress(OSError):
            content = path.read_bytes()
            if content[:_DIGEST_BYTES] == _checksum(path, code := content[_DIGEST_BYTES:]):
                return CompileResult._rebuild(target_context, *pickle.loads(code))  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, sig: object, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # Such code holds addresses in this process.
            return
        path, code = self._path(sig, cres.codegen), dumps(cres._reduce())  # type: ignore[no-untyped-call]
        draft = path.with_suffix(f".{secrets.token_hex(8)}")
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_checksum(path, code) + code)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()
