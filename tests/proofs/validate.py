#!/usr/bin/env python3
"""Proves that passes keep the meaning of functions: those of the SSA text tests, or generated ones.

    tests/proofs/validate.py tests/ir/simplify.ir
    tests/proofs/validate.py --generate 500 --seed 7
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from functions import PASSES, generate_module  # noqa: E402
from harness import ROOT, SINTER  # noqa: E402

PROVE = Path(os.environ.get("PROVE", ROOT / "build/tests/proofs/prove"))
# These are right only because of what all the callers do, which one function does not show.
NEED_THE_WHOLE_PROGRAM = {"arguments", "globals", "memoise", "parallelise", "specialise"}
Verdicts = dict[str, str]


@dataclass
class Effort:
    bound: int = 2
    steps: int = 2_000_000


def prove(before: Path, after: Path, effort: Effort) -> Verdicts:
    """By the name of each function that changed: "proved", "differs: INPUT" or "unproved: REASON"."""
    done = subprocess.run([PROVE, before, after, str(effort.bound), str(effort.steps)], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{before}: the validator ended with {done.returncode}: {done.stdout[-200:]}{done.stderr}")
    return dict(line.split(" ", 1) for line in done.stdout.splitlines())


def validate(text: str, flags: list[str], effort: Effort, compiler: Path = SINTER) -> Verdicts:
    with tempfile.TemporaryDirectory() as scratch:
        before, after = Path(scratch, "before.ir"), Path(scratch, "after.ir")
        before.write_text(text)
        subprocess.run([compiler, "--verify-each", *flags, before, "-o", after], check=True)
        return prove(before, after, effort)


def flags_of(test: str) -> list[str]:
    return [flag for flag in test.partition("\n")[0].split()[2:] if flag not in ("--stats", "--remarks")]


def validate_test(path: Path, effort: Effort) -> Verdicts:
    text = path.read_text()
    flags = flags_of(text)
    passes = {name for names in re.findall(r"--run-pass=(\S+)", " ".join(flags)) for name in names.split(",")}
    if passes & NEED_THE_WHOLE_PROGRAM:
        return {path.name: "unproved: the pass relies on the whole program"}
    return {f"{path.name} {name}": verdict for name, verdict in validate(text, flags, effort).items()}


def validate_generated(name: str, seeds: range, effort: Effort, compiler: Path = SINTER) -> Verdicts:
    verdicts = validate(generate_module(name, seeds), ["--target=x86_64", f"--run-pass={name}"], effort, compiler)
    return {f"{name} {function}": verdict for function, verdict in verdicts.items()}


def summary(verdicts: Verdicts) -> str:
    counts = Counter(verdict.partition(":")[0] for verdict in verdicts.values())
    return f"{counts['proved']} proved, {counts['unproved']} unproved, {counts['differs']} differ"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tests", nargs="*", type=Path, help="SSA text tests")
    parser.add_argument("--generate", type=int, default=0, metavar="COUNT", help="so many functions for each pass")
    parser.add_argument("--seed", type=int, default=0, help="that of the first")
    parser.add_argument("--pass", dest="passes", action="append", choices=PASSES, help="default: all of these")
    parser.add_argument("--bound", type=int, default=Effort.bound, help="rounds of a loop")
    parser.add_argument("--steps", type=int, default=Effort.steps, help="of the solver, for each function")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--print", action="store_true", help="only print the generated functions")
    options = parser.parse_args()
    effort = Effort(options.bound, options.steps)
    seeds = range(options.seed, options.seed + options.generate)
    passes = (options.passes or list(PASSES)) if seeds else []
    if options.print:
        print(*(generate_module(name, seeds) for name in passes))
        return 0
    verdicts: Verdicts = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        jobs = [pool.submit(validate_test, path, effort) for path in options.tests]
        jobs += [pool.submit(validate_generated, name, seeds, effort) for name in passes]
        for job in jobs:
            verdicts |= job.result()
            for name, verdict in job.result().items():
                if verdict != "proved":
                    print(name, verdict, flush=True)
    print(summary(verdicts))
    return 1 if any(verdict.startswith("differs") for verdict in verdicts.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
