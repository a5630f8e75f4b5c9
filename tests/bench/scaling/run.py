#!/usr/bin/env python3
"""Checks that compile time grows in step with the input: compiles each shape of program at a usual size and at ten
times that, and fails if the larger takes over 20 times the CPU time or over 2 GB. Other flags go to sinter.

    tests/bench/scaling/run.py
    tests/bench/scaling/run.py --only diamonds --target=aarch64 --time-passes
"""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))

from harness import SINTER  # noqa: E402
from shapes import SHAPES  # noqa: E402

MAX_RATIO = 20
MAX_MEGABYTES = 2000


def measure(source: Path, flags: list[str]) -> tuple[float, int]:
    """CPU seconds and peak megabytes to reach assembly."""
    process = subprocess.Popen([SINTER, "-O2", "-S", *flags, source, "-o", os.devnull])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{source.name} failed to compile")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def measure_pair(small: Path, large: Path, flags: list[str]) -> tuple[float, float, int]:
    """The small program's time is the mean of ten runs, so that both sides meet as much of the machine's noise."""
    mean = statistics.fmean(measure(small, flags)[0] for _ in range(10))
    return mean, *measure(large, flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", action="append", choices=[shape.write.__name__ for shape in SHAPES])
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    parser.add_argument("--keep", type=Path, help="write the programs into this folder")
    options, flags = parser.parse_known_args()
    failed = False
    print(f"{'shape':14} {'size':>11} {'tenth':>8} {'full':>8} {'ratio':>6} {'memory':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for shape, size, suffix, own_flags in SHAPES:
            if options.only and shape.__name__ not in options.only:
                continue
            folder = Path(options.keep or scratch)
            folder.mkdir(parents=True, exist_ok=True)
            sources = [folder / f"{shape.__name__}-{count}{suffix}" for count in (size // 10, size)]
            sources[0].write_text(shape(size // 10))
            sources[1].write_text(shape(size))
            rounds = [measure_pair(sources[0], sources[1], [*own_flags, *flags]) for _ in range(options.runs)]
            small, large, megabytes = (min(column) for column in zip(*rounds))
            is_over = large > MAX_RATIO * small or megabytes > MAX_MEGABYTES
            failed |= is_over
            print(f"{shape.__name__:14} {size:11,} {small:7.3f}s {large:7.3f}s {large / small:6.1f} {megabytes:5} MB"
                  f"{'  over the limit' * is_over}", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
