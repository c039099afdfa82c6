"""Asking for memory ahead of its use, which numba has no call for."""

from typing import Any

import numba
import numpy as np
from numba.core import cgutils as untyped_cgutils
from numba.extending import intrinsic

from .jit import kernel

cgutils: Any = untyped_cgutils
_CACHE_LINE = 64
_FOR_READING, _INTO_LEVEL_2, _AS_DATA = 0, 2, 1


def _typed_prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        first = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(first, [arguments[1]]), cgutils.voidptr_t)
        operands = [address, *map(cgutils.int32_t, (_FOR_READING, _INTO_LEVEL_2, _AS_DATA))]
        kind = cgutils.ir.FunctionType(cgutils.ir.VoidType(), [operand.type for operand in operands])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), operands)

    return numba.void(array, numba.intp), emit


_prefetch_element: Any = intrinsic(_typed_prefetch)


@kernel
def prefetch(array: np.typing.NDArray[Any], start: int, stop: int) -> None:
    """Start to bring those flat indices into the cache. It is only a hint, so it changes no result."""
    for index in range(start, stop, _CACHE_LINE // array.itemsize):
        _prefetch_element(array, index)
    _prefetch_element(array, stop - 1)  # The first may lie anywhere in its line.
