"""The bandit lab's comparison of policies."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from ...bandits.defaults import DEFAULTS
from ...bandits.experiment import Experiment
from ...bandits.kinds import DEFAULT_POLICIES, KINDS
from ...bandits.results import flat_rows
from ...errors import InputError
from ...formats.tables import csv_text
from .jobs import JobRequest, Jobs, Stage

MAX_PAGE_ROWS = 100
_SKETCH_SECONDS = 0.003  # A few runs are played first, for a chart to show while the rest wait or play.

router = APIRouter(prefix="/api")


class BanditsRequest(JobRequest):
    """The fields as they were typed. The engine reads them, and says what is wrong."""

    family: Any = DEFAULTS.family
    arms: Any = DEFAULTS.arms
    pulls: Any = DEFAULTS.pulls
    runs: Any = DEFAULTS.runs
    epsilon: Any = DEFAULTS.epsilon
    policies: Any = None
    seed: Any = 0
    centre: Any = DEFAULTS.centre
    spread: Any = DEFAULTS.spread
    drift: Any = DEFAULTS.drift
    sweep: Any = None


class BanditsReport(BaseModel):
    done: bool
    progress: float
    runs: int = 0  # behind these figures
    policies: list[dict[str, Any]] = []  # a result, with its labels and curves
    verdict: str = ""
    csv: str = ""


@router.get("/policies")
async def policies() -> list[dict[str, Any]]:
    return [
        {
            "name": kind.name,
            "label": kind.label,
            "usual": kind.name in DEFAULT_POLICIES,
            "options": [option._asdict() for option in kind.options],
        }
        for kind in KINDS.values()
    ]


def _rows(experiment: Experiment) -> list[dict[str, Any]]:
    return [
        {
            **result._asdict(),
            "label": entry.label,
            "unswept_label": entry.policy.label,
            "least_runs": entry.policy.kind.least_runs,
            "curves": None if entry.setting else curves._asdict(),
        }
        for entry, result, curves in zip(experiment.entries, experiment.results, experiment.curves, strict=True)
    ]


@router.post("/bandits")
async def bandits(wanted: BanditsRequest, request: Request) -> Response:
    experiment = Experiment(**dict(wanted))
    if len(experiment.entries) > MAX_PAGE_ROWS:
        raise InputError(f"A page shows at most {MAX_PAGE_ROWS} rows; ask for fewer, or use the command line.")
    few = max(2, int(experiment.runs * _SKETCH_SECONDS / experiment.cpu_seconds()))
    sketch = Experiment(**dict(wanted.model_copy(update={"runs": min(few, experiment.runs)})))
    parts = [sketch, experiment] if few * 4 <= experiment.runs else [experiment]

    def report(done: bool) -> BanditsReport:
        shown = experiment if done else sketch
        if len(shown.results) < len(shown.entries):
            return BanditsReport(done=False, progress=experiment.progress)
        return BanditsReport(
            done=done,
            progress=experiment.progress,
            runs=shown.runs,
            policies=_rows(shown),
            verdict=experiment.verdict() if done else "",
            csv=csv_text(*flat_rows(experiment.results)) if done else "",
        )

    stages = [Stage(part.cpu_seconds(), part.steps()) for part in parts]
    jobs: Jobs = request.app.state.jobs
    return jobs.start(("bandits", repr(wanted)), stages, report)
