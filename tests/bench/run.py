"""Runs the named benchmarks, or all of them, and fails if a target is missed."""
import importlib
import sys
from pathlib import Path

import harness


def main() -> int:
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    for area in sys.argv[1:] or [file.stem.removeprefix("bench_") for file in files]:
        importlib.import_module(f"bench_{area}").main()
    for target in harness.missed:
        print(f"missed: {target}", file=sys.stderr)
    return 1 if harness.missed else 0


if __name__ == "__main__":
    sys.exit(main())
