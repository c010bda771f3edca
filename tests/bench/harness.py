"""What the benchmarks share: timing whole processes, and one table of results.

Each tests/bench/bench_AREA.py has `main()`, which calls `report()` for each measurement.
"""
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Union

FIELDWORK = os.environ.get("FIELDWORK", "build/fieldwork")
DATA = Path(os.environ.get("FIELDWORK_DATA", "../shared/data"))
_scratch = tempfile.TemporaryDirectory(prefix="fieldwork-bench-")
SCRATCH = Path(_scratch.name)
missed: list[str] = []


@dataclass
class Run:
    seconds: float
    megabytes: Optional[float] = None
    output: str = ""


def _fastest(job: Callable[[], object], repeats: int) -> float:
    """Brief jobs are the most disturbed by the machine, so they get three times the tries."""
    times: list[float] = []
    most = 3 * repeats if repeats > 1 else 1
    while len(times) < repeats or (len(times) < most and sum(times) < 0.7 * repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command: Union[str, Path], repeats: int = 3, limit: float = 600) -> Run:
    """The fastest of some runs of a whole process, with its peak memory and its output."""
    out, memory = SCRATCH / "stdout", SCRATCH / "memory"
    # Only the first run is watched. GNU time forks it, so Python's own memory is not counted.
    watchers = ["time", "-f", "%M", "-o", str(memory), "timeout", str(limit)]

    def once() -> None:
        with open(out, "wb") as sink:
            done = subprocess.run([*watchers, *map(str, command)], stdout=sink,
                                  stderr=subprocess.PIPE, text=True)
        watchers.clear()
        if done.returncode != 0:
            raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr[-2000:]}")
    return Run(_fastest(once, repeats), int(memory.read_text()) / 1024, out.read_text())


def fieldwork(*arguments: Union[str, Path], repeats: int = 3) -> Run:
    return run(FIELDWORK, *arguments, repeats=repeats)


def call(function: Callable[[], object], repeats: int = 3) -> Run:
    """The fastest of some calls of a peer's Python function."""
    return Run(_fastest(function, repeats))


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| Work | Time | Memory | Peer | Its time | Ratio | Target | Notes |")
    print("|---|--:|--:|---|--:|--:|---|---|", flush=True)


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def require(work: str, held: bool, target: str) -> str:
    """Records a target, and returns its cell of the table."""
    if not held:
        missed.append(f"{work}: {target}")
    return target if held else f"**missed:** {target}"


def report(work: str, ours: Optional[Run], peer: str = "", theirs: Optional[Run] = None,
           ratio: Optional[float] = None, at_least: Optional[float] = None,
           within: Optional[float] = None, notes: str = "") -> None:
    """One row. `at_least` is the ratio to reach, and `within` the time to stay under."""
    if ours and theirs:
        ratio = theirs.seconds / ours.seconds
    targets = []
    if at_least is not None:
        targets.append(require(work, ratio is not None and ratio >= at_least, f"{at_least:g}×"))
    if within is not None:
        targets.append(require(work, ours is not None and ours.seconds <= within, _time(within)))
    cells = [work, _time(ours.seconds) if ours else "",
             f"{ours.megabytes:.0f} MB" if ours and ours.megabytes else "",
             peer, _time(theirs.seconds) if theirs else "", f"{ratio:.1f}×" if ratio else "",
             ", ".join(targets), notes]
    print("| " + " | ".join(cells) + " |", flush=True)
