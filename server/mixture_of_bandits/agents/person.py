"""A person as a player: the page says what they chose, and the engine treats it as any other decision."""

from ..world.observation import Observation
from ..world.senses import Kit
from .interface import Agent, Decision
from .models import Model, Plain


class Person(Agent):
    choice = 0  # Set it before each tick.

    def act(self, observation: Observation) -> Decision:
        return Decision(self.choice)


def person_with(kit: Kit) -> Model:
    return Model("you", "You", "A person at the page", kit, Plain(Person))
