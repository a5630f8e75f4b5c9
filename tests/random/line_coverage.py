#!/usr/bin/env python3
"""Measures which lines of midend/ and backend/ the random programs alone reach. Needs clang-19 and its runtime.

It builds the compiler in build-coverage, runs a campaign with it, and lists the files with most lines left. Its
arguments go to campaign.py, after `--dialect all --spread --vary`. The lines are marked in build-coverage/lines.
"""
import json
import os
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from harness import ROOT  # noqa: E402

BUILD = ROOT / "build-coverage"
FOLDERS = [ROOT / "midend", ROOT / "backend"]
FILES_LISTED = 30


def build() -> None:
    subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-DSINTER_COVERAGE=ON", "-DBUILD_TESTING=OFF",
                    "-DCMAKE_CXX_COMPILER=clang++-19", "-DCMAKE_BUILD_TYPE=Coverage", "-DCMAKE_CXX_FLAGS=-O1"],
                   check=True, stdout=subprocess.DEVNULL)
    # Building the runtime runs the compiler, which must not count.
    subprocess.run(["cmake", "--build", BUILD, "--target", "sinter", "runtime"], check=True,
                   env={**os.environ, "LLVM_PROFILE_FILE": os.devnull})


def run_campaign(arguments: list[str]) -> int:
    for old in BUILD.glob("*.profraw"):
        old.unlink()
    environment = {**os.environ, "SINTER": str(BUILD / "sinter"), "LLVM_PROFILE_FILE": str(BUILD / "%c%m.profraw")}
    campaign = [str(ROOT / "tests/random/campaign.py"), "--dialect", "all", "--spread", "--vary", *arguments]
    return subprocess.run(campaign, env=environment).returncode


def lines_by_file() -> dict[Path, tuple[int, int]]:
    """How many lines were reached, and how many there are."""
    profile = BUILD / "lines.profdata"
    subprocess.run(["llvm-profdata-19", "merge", *BUILD.glob("*.profraw"), "-o", profile], check=True)
    subject = [str(BUILD / "sinter"), f"-instr-profile={profile}", *map(str, FOLDERS)]
    subprocess.run(["llvm-cov-19", "show", f"-output-dir={BUILD / 'lines'}", *subject], check=True)
    exported = subprocess.run(["llvm-cov-19", "export", "-summary-only", *subject], check=True, capture_output=True)
    return {Path(file["filename"]): (file["summary"]["lines"]["covered"], file["summary"]["lines"]["count"])
            for file in json.loads(exported.stdout)["data"][0]["files"]}


def main(arguments: list[str]) -> int:
    build()
    status = run_campaign(arguments)
    lines = lines_by_file()
    for path, (reached, total) in sorted(lines.items(), key=lambda item: item[1][0] - item[1][1])[:FILES_LISTED]:
        print(f"{total - reached:5} of {total:4} lines left in {path.relative_to(ROOT)}")
    for folder in FOLDERS:
        reached, total = map(sum, zip(*(counts for path, counts in lines.items() if folder in path.parents)))
        print(f"{folder.name}: {reached} of {total} lines, {reached / total:.1%}")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
