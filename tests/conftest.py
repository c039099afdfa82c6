import os

# Set before numba is imported: under test, an index past the end of an array raises.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
