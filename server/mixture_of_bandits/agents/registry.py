"""Every player that has a name."""

from .models import MODELS, YARDSTICKS

BUILT_IN = MODELS | YARDSTICKS
