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


def run(*command: Union[str, Path], repeats: int = 3, limit: float = 600) -> Run:
    """The fastest of some runs of a whole process, with its peak memory and its output."""
    best = Run(float("inf"))
    out, memory = SCRATCH / "stdout", SCRATCH / "memory"
    for _ in range(repeats):
        with open(out, "wb") as sink:
            start = time.perf_counter()
            # GNU time forks the command itself, so Python's own memory is not counted.
            done = subprocess.run(
                ["time", "-f", "%M", "-o", str(memory), "timeout", str(limit), *map(str, command)],
                stdout=sink, stderr=subprocess.PIPE, text=True)
            seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr[-2000:]}")
        if seconds < best.seconds:
            best = Run(seconds, int(memory.read_text()) / 1024, out.read_text())
    return best


def fieldwork(*arguments: Union[str, Path], repeats: int = 3) -> Run:
    return run(FIELDWORK, *arguments, repeats=repeats)


def call(function: Callable[[], object], repeats: int = 3) -> Run:
    """The fastest of some calls of a peer's Python function."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        best = min(best, time.perf_counter() - start)
    return Run(best)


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
