"""The one numba decorator."""

import dis
import hashlib
from collections.abc import Callable
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np

from .cache import KernelCache
from .interpreting import interpret_while_waiting

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": ("reassoc", "contract", "nsz"),  # Sums may vectorise; NaN and infinity keep their meaning.
    "no_cfunc_wrapper": True,
}


def _globals_in(code: CodeType) -> set[str]:
    """Not `co_names`, which also holds attributes, and one of those may share a global's name."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_in(part) for part in code.co_consts if isinstance(part, CodeType)))


def _describe(value: Any) -> object:
    """Everything about a value that compiled code can depend on, the same in every process."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe(value.co_consts)
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, tuple):
        return [_describe(part) for part in value]
    if isinstance(value, ModuleType):
        return value.__name__
    return getattr(value, "fingerprint", None) or repr(value)


def _sealed(function: Callable[..., Any], used: dict[str, Any], twin: str) -> FunctionType:
    """A copy that holds on to the values that it uses, with each kernel among them replaced by a twin."""

    def held(value: Any) -> Any:
        return value.copy() if isinstance(value, np.ndarray) else getattr(value, twin, value)

    scope = {name: function.__globals__[name] for name in ("__name__", "__builtins__")}
    scope |= {name: held(value) for name, value in used.items()}
    cells = tuple(CellType(held(cell.cell_contents)) for cell in function.__closure__ or ())
    return FunctionType(function.__code__, scope, closure=cells)


def kernel(function: Function, inline: bool = False, thin: bool = False, heavy: bool = False) -> Function:
    """Compile a hot function. It releases the GIL, and it checks no bounds: validate before calling.

    It keeps the constants and kernels that it uses as they are now, so define those first. They name its
    cache file, so no later change to one, in a file or at run time, can meet the wrong code.
    """
    code, scope = function.__code__, function.__globals__
    used = {name: scope[name] for name in sorted(_globals_in(code)) if name in scope}
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    description = function.__qualname__, _describe((code, *used.items(), enclosed)), inline, thin, _OPTIONS
    fingerprint = hashlib.sha256(repr(description).encode()).hexdigest()
    sealed = _sealed(function, used, "for_kernels")
    sealed.__doc__ = function.__doc__
    sealed.__qualname__ = f"{function.__name__}_{fingerprint[:8]}"  # The linker tells kernels apart by name.

    options: Any = _OPTIONS | {"fastmath": set(cast(tuple[str], _OPTIONS["fastmath"])), "forceinline": inline}
    compiled: Any = numba.njit(**options)(sealed)
    compiled._cache, compiled.fingerprint = KernelCache(function.__name__, fingerprint), fingerprint
    # Other kernels call a twin with no Python wrapper and no cache file, which compiles much sooner.
    options |= {"no_cpython_wrapper": True, "inline": "always" if thin else "never"}
    compiled.for_kernels = numba.njit(**options)(sealed)
    compiled.is_heavy = heavy or any(getattr(value, "is_heavy", False) for value in (*used.values(), *enclosed))
    if not compiled.is_heavy:
        compiled.in_python = _sealed(function, used, "in_python")
        interpret_while_waiting(compiled)
    return cast(Function, compiled)


def heavy_kernel(function: Function) -> Function:
    """One that is too slow, or would round too differently, as plain Python. Whatever calls it is heavy too."""
    return kernel(function, heavy=True)


def inlined_kernel(function: Function) -> Function:
    """A kernel so brief that the call to it shows in a profile. Inlining costs compile time, so measure first."""
    return kernel(function, inline=True)


def thin_kernel(function: Function) -> Function:
    """One that mostly calls large kernels. Each level of calls would compile those again, so this adds none."""
    return kernel(function, thin=True)


def with_fixed_types(compiled: Function) -> Function:
    """For a kernel whose arguments always have the same types. It skips finding them, which can outlast the work."""
    entry: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal entry
        if not entry and (signatures := cast(Any, compiled).signatures):
            entry = cast(Any, compiled).get_overload(signatures[0])
        return (entry or compiled)(*arguments)

    return cast(Function, call)
