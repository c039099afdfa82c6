"""Messages between the engine and the process of a user's file: a length, then a pickle."""

import pickle
from typing import IO, Any


def send(pipe: IO[bytes], message: object) -> None:
    content = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(content).to_bytes(4) + content)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Raises EOFError once the other side has gone."""
    size = int.from_bytes(pipe.read(4))
    if not size or len(content := pipe.read(size)) < size:
        raise EOFError
    return pickle.loads(content)
