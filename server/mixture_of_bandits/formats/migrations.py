"""Bringing a save of each released format up to the next. A broken save passes through, for the schema to name."""

from typing import Any

Content = dict[str, Any]


def _first_firing(content: Content) -> int | None:
    """Format 1 did not note when the gate came on, but it must have been on in an episode where it fired."""
    results, fitted = content["results"], content["gate"]["fit"]["first_after_episodes"]
    if not results or results[0]["episode"] > fitted:  # That time is no longer among the results.
        return None
    return next((int(result["episode"]) for result in results if result["gate_fires"]), None)


def _from_format_1(old: Content) -> Content:
    """It had no settings but the defaults, was never frozen, and held only the four models."""
    new: Content = old | {"format": 2, "episodes_trained": old.get("episodes"), "state": {}}
    if isinstance(old.get("settings"), dict):
        new["settings"] = {"frozen": False} | old["settings"]
    try:
        new["gate"] = old["gate"] | {"fit": old["gate"]["fit"] | {"on_after_episodes": _first_firing(old)}}
    except (LookupError, TypeError, ValueError, OverflowError):
        return new
    return new


MIGRATIONS = {1: _from_format_1}
