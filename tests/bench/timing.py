import secrets
import time

SEED = secrets.randbelow(10**6)  # New in every run, so that nothing can be tuned to it.


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
