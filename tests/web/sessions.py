"""Sessions with no socket, and commands for them."""

import json

from mixture_of_bandits.web.live.address import read_address
from mixture_of_bandits.web.live.commands import parse_command
from mixture_of_bandits.web.live.session import Session


def new_session(**parameters):
    return Session(read_address({"seed": "1", **parameters}.items())[0])


def do(session, kind, **fields):
    return session.handle(parse_command(json.dumps({"type": kind, **fields})))


def paint(session, *cells, stroke=1, brush="gold"):
    return do(session, "paint", stroke=stroke, brush=brush, cells=cells)


def train(session):
    do(session, "train")
    while not (notice := session.sprint()):
        pass
    return notice.message
