"""Named records that Python and compiled kernels share.

A record is one flat block of memory, so a kernel receives it as a single pointer and knows every
array's shape when it compiles. Declare one like a dataclass, with each array's shape beside it:

    class Sensor(Record):
        readings: Annotated[Floats, 7, 7]
        count: int
"""

from collections.abc import Callable
from itertools import accumulate, pairwise
from operator import itemgetter
from struct import Struct
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Boxed = NDArray[Any]  # See `Record.boxed`.
Bytes = NDArray[np.uint8]  # Also for flags: numba cannot nest an array of booleans.
_ELEMENTS: dict[Any, type] = {Floats: np.float64, Singles: np.float32, Ints: np.int64, Bytes: np.uint8}
_PLAIN_CODES = {int: "q", float: "d", bool: "?"}


if TYPE_CHECKING:
    _Void = object  # numpy's stubs forbid the subclassing that its own `np.record` does.
else:
    _Void = np.void


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        return np.dtype((_ELEMENTS[array], tuple(shape)))
    layout: np.dtype[Any] = hint.layout if issubclass(hint, Record) else np.dtype(hint)
    return layout


def _field(name: str, hint: Any, offset: int) -> property:
    def write(record: Any, value: Any) -> None:
        np.void.__setitem__(record, name, value)

    if hint not in _PLAIN_CODES:
        return property(itemgetter(name), write)
    unpack = Struct(_PLAIN_CODES[hint]).unpack_from  # Several times as quick as numpy.
    return property(lambda record: unpack(record, offset)[0], write)


class Record(_Void):
    layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["layout"]
        formats = [_field_dtype(hint) for hint in hints.values()]
        *offsets, size = accumulate((-(-field.itemsize // 8) * 8 for field in formats), initial=0)
        fields = np.dtype({"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": size})
        cls.layout = np.dtype((cls, fields))  # Every field starts on an 8-byte boundary.
        for (name, hint), offset in zip(hints.items(), offsets, strict=True):
            setattr(cls, name, _field(name, hint, offset))

    def __setattr__(self, name: str, value: object) -> None:
        if not hasattr(type(self), name):
            raise AttributeError(f"{type(self).__name__} has no field {name!r}.")
        object.__setattr__(self, name, value)

    @classmethod
    def zeroed(cls) -> Self:
        return cast(Self, np.zeros(1, cls.layout)[0])

    @classmethod
    def from_bytes(cls, content: bytes | memoryview) -> Self:
        """A record that begins with `content`, and is zero after it."""
        record = cls.zeroed()
        record.memory[: len(content)] = content
        return record

    @property
    def boxed(self) -> Boxed:
        """The array of one that holds a record which is no field of another.

        numba takes microseconds to receive a record with many fields, and next to none to receive this.
        """
        return self.base  # type: ignore[attr-defined, no-any-return]

    @property
    def memory(self) -> memoryview:
        """Its bytes, live."""
        return self.boxed.view(np.uint8).data

    def clone(self) -> Self:
        return self.from_bytes(bytes(self))

    def __bytes__(self) -> bytes:
        return cast(np.void, self).tobytes()

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        """numpy's own copies lose the array that holds the record."""
        return self.from_bytes, (bytes(self),)

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, _: object) -> Self:
        return self.clone()

    @classmethod
    def reader(cls, *paths: str) -> Callable[[memoryview], tuple[Any, ...]]:
        """Reads many plain fields, such as "gate.fires", from a record's `memory` in the time that one takes."""
        places = []
        for path in paths:
            field, offset = cast(Any, cls.layout), 0
            for name in path.split("."):
                field, step = field.fields[name]
                offset += step
            places.append((offset, {"i": "q", "f": "d", "b": "?7x"}[field.kind]))
        ordered = sorted(places)
        gaps = (offset - before - 8 for (before, _), (offset, _) in pairwise([(-8, ""), *ordered]))
        unpack = Struct(
            "=" + "".join(f"{gap}x{code}" for gap, (_, code) in zip(gaps, ordered, strict=True))
        ).unpack_from
        in_order = itemgetter(*map(ordered.index, places))
        return lambda memory: in_order(unpack(memory))
