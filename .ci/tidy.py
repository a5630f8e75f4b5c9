#!/usr/bin/env python3
"""Runs clang-tidy on the project's sources, or on those under the given paths.

Nearly all of clang-tidy's time goes into the library headers, so the files of a folder are checked together, as
one translation unit. Where that does not compile, because two files use one local name, the batch is halved.
"""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Flags = tuple[str, ...]


def batches(build: Path, paths: list[Path]) -> dict[tuple[Path, Flags], list[Path]]:
    """The sources, grouped by their folder and the flags that they are compiled with."""
    groups = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source.is_relative_to(build) or not any(source.is_relative_to(path) for path in paths):
            continue
        # clang-tidy cannot read gcc's precompiled header.
        words = shlex.split(re.sub(r"-include \S*cmake_pch\S*", "", entry["command"]))
        flags = tuple(word for word in words[1:words.index("-o")] if word != "-Werror")
        groups[source.parent, flags].append(source)
    return groups


def findings(sources: list[Path], flags: Flags) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as batch:
        batch.writelines(f'#include "{source}"\n' for source in sources)
        batch.flush()
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", batch.name, "--", *flags]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if "[clang-diagnostic-error]" in done.stdout and len(sources) > 1:
        middle = len(sources) // 2
        return findings(sources[:middle], flags) + findings(sources[middle:], flags)
    return (done.stdout or done.stderr or f"clang-tidy failed on {sources[0]}\n") if done.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    args = parser.parse_args()
    groups = batches(args.build.resolve(), [path.resolve() for path in args.paths])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = list(pool.map(lambda key: findings(sorted(groups[key]), key[1]), groups))
    print(*reports, sep="", end="")
    print(f"clang-tidy checked {sum(map(len, groups.values()))} files")
    return 1 if any(reports) or not groups else 0


if __name__ == "__main__":
    sys.exit(main())
