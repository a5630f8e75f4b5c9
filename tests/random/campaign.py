#!/usr/bin/env python3
"""Compares sinter with gcc on random programs, and keeps each one that fails.

    tests/random/campaign.py --seed 1000 --count 500
    tests/random/campaign.py --dialect csmith --count 100
    tests/random/campaign.py --flags='-O2 --checked' --coverage
"""
import argparse
import re
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

import csmith  # noqa: E402
from compare import judge, reference  # noqa: E402
from generator import generate, generate_lanes, generate_nests, generate_systems  # noqa: E402
from harness import ALL_TARGETS, ROOT, TARGETS  # noqa: E402
from pipelines import random_flags  # noqa: E402

MIXES = {"both": ["sysy", "c"], "all": ["sysy", "c", "nests", "sysy", "c", "lanes", "systems"]}


@dataclass
class Report:
    failures: list[str] = field(default_factory=list)
    statistics: set[str] = field(default_factory=set)
    skipped: bool = False


def make_program(dialect: str, seed: int, folder: Path) -> Path:
    if dialect in MIXES:
        dialect = MIXES[dialect][seed % len(MIXES[dialect])]
    is_sysy = dialect == "sysy" or (dialect == "nests" and seed % 2 == 0)
    source = folder / f"{dialect}-{seed}.{'sy' if is_sysy else 'c'}"
    if dialect == "csmith":
        csmith.write_program(seed, source)
    elif dialect == "lanes":
        source.write_text(generate_lanes(seed))
    elif dialect == "systems":
        source.write_text(generate_systems(seed))
    else:
        source.write_text((generate_nests if dialect == "nests" else generate)(seed, not is_sysy))
    return source


def targets_for(seed: int, options: argparse.Namespace) -> list[str]:
    targets = options.target or list(ALL_TARGETS if options.spread else TARGETS)
    return [targets[seed % len(targets)]] if options.spread else targets


def try_seed(seed: int, options: argparse.Namespace) -> Report:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = make_program(options.dialect, seed, folder)
        is_csmith = options.dialect == "csmith"
        expected = reference(source, folder, seconds=csmith.RUN_SECONDS) if is_csmith else reference(source, folder)
        if is_csmith and expected.status is None:
            return Report(skipped=True)
        kept = options.keep / source.name
        if expected.status != 0:
            report.failures.append(f"{kept}: the generator is at fault: {expected.errors[:300] or expected.status}")
        for target in targets_for(seed, options) if expected.status == 0 else []:
            for flags in [random_flags(seed, target)] if options.vary else options.flags or ["-O2 --verify-each"]:
                verdict = judge(source, folder, expected, target, shlex.split(flags))
                report.statistics |= verdict.statistics
                if verdict.problem:
                    report.failures.append(f"{kept} --target={target} {flags}: {verdict.problem} {verdict.detail}")
        if report.failures:
            options.keep.mkdir(parents=True, exist_ok=True)
            kept.write_text(source.read_text())
    return report


def print_coverage(fired: Counter[str]) -> None:
    """Lists each statistic that the compiler's source names, with the number of programs in which it fired."""
    sources = [path for folder in ("midend", "backend") for path in (ROOT / folder).rglob("*.cpp")]
    known = {name for path in sources for name in re.findall(r'"([a-z][a-z-]+\.[a-z][a-z0-9-]+)"', path.read_text())}
    passes = {name.split(".")[0] for name in fired} | {
        name for path in sources for name in re.findall(r'count\("([a-z-]+)\.', path.read_text())}
    for name in sorted({name for name in known if name.split(".")[0] in passes} | set(fired)):
        print(f"{fired[name] or 'never':>7} {name}")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--dialect", choices=[*MIXES, *sorted(set(MIXES["all"])), "csmith"], default="both")
    parser.add_argument("--target", action="append", choices=ALL_TARGETS, help="default: x86_64 and aarch64")
    parser.add_argument("--spread", action="store_true", help="give each program one target, of all three in turn")
    parser.add_argument("--flags", action="append", help="one set of flags to try; default: -O2 --verify-each")
    parser.add_argument("--vary", action="store_true", help="instead, leave out and repeat passes at random")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, default=ROOT / "build/random", help="where failing programs go")
    parser.add_argument("--coverage", action="store_true", help="show which transformations fired")
    parser.add_argument("--print", action="store_true", help="only print the program for the seed")
    options = parser.parse_args(arguments)
    if options.print:
        with tempfile.TemporaryDirectory() as scratch:
            print(make_program(options.dialect, options.seed, Path(scratch)).read_text())
        return 0

    fired: Counter[str] = Counter()
    failed = skipped = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for report in pool.map(lambda seed: try_seed(seed, options), range(options.seed, options.seed + options.count)):
            for failure in report.failures:
                print(failure, flush=True)
            fired.update(report.statistics)
            failed += bool(report.failures)
            skipped += report.skipped
    if options.coverage:
        print_coverage(fired)
    print(f"{options.count - failed - skipped} agreed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
