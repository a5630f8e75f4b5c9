#!/usr/bin/env python3
"""Lists the code of the scalar passes that no proved function has set off. Needs clang-19 and libclang-rt-19-dev.

It proves generated functions and those of the passes' text tests, and then gives only the proved ones to a compiler
that records its coverage. A rule is a statement that returns a replacement, or counts a statistic.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from functions import PASSES, generate_module  # noqa: E402
from harness import ROOT  # noqa: E402
from validate import Effort, Verdicts, flags_of, summary, validate  # noqa: E402
from variant import build_variant  # noqa: E402

SOURCES = [*sorted(ROOT.glob("midend/scalar/simplify/*.cpp")),
           *(path for name in PASSES for folder in ("scalar", "lower")
             for path in ROOT.glob(f"midend/{folder}/{name.replace('-', '_')}.cpp"))]
FUNCTION = re.compile(r"^function [^\n]*?@(\S+?)\(.*?^}\n", re.MULTILINE | re.DOTALL)
Region = tuple[tuple[int, int], tuple[int, int], int]


def run_proved(text: str, flags: list[str], compiler: Path) -> Verdicts:
    verdicts = validate(text, flags, Effort())
    proved = FUNCTION.sub(lambda found: found[0] if verdicts.get(found[1]) == "proved" else declaration(found[0]), text)
    subprocess.run([compiler, *flags, "-x", "ir", "-", "-o", os.devnull], input=proved, text=True, check=True,
                   env={"LLVM_PROFILE_FILE": str(compiler.parent / "%c%m.profraw")})
    return verdicts


def declaration(function: str) -> str:
    head = function.partition("\n")[0]
    return re.sub(r" %\w+| internal| \{$", "", head).replace("function", "declare", 1) + "\n"


def regions_of(compiler: Path) -> dict[str, list[Region]]:
    profile = compiler.with_suffix(".profdata")
    subprocess.run(["llvm-profdata-19", "merge", *compiler.parent.glob("*.profraw"), "-o", profile], check=True)
    exported = subprocess.run(["llvm-cov-19", "export", compiler, f"-instr-profile={profile}"], check=True,
                              capture_output=True).stdout
    regions: dict[str, list[Region]] = {}
    for function in json.loads(exported)["data"][0]["functions"]:
        regions.setdefault(Path(function["filenames"][0]).name, []).extend(
            ((row[0], row[1]), (row[2], row[3]), row[4]) for row in function["regions"] if row[7] == 0)
    return regions


def rules_of(text: str) -> list[tuple[int, int]]:
    """Their lines and columns. Of `return test ? replacement : nullptr`, it is the replacement that must be reached."""
    places = []
    text = re.sub(r"= \[&?\]\([^\n]*\{\n.*?\n *\};", lambda helper: re.sub(".", " ", helper[0]), text, flags=re.DOTALL)
    for function in re.finditer(r"^( *)Value\* \w+\(.*?^\1}", text, re.MULTILINE | re.DOTALL):
        for rule in re.finditer(r"(?<!\{ )\breturn (?!nullptr;)(?:[^;?]*\?\s+(?=[^;]*: nullptr;))?", function[0]):
            places.append(function.start() + rule.end())
    places += [found.start() for found in re.finditer(r"context_?\.count\(", text)]
    return [(text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)) for place in sorted(places)]


def has_fired(place: tuple[int, int], regions: list[Region]) -> bool:
    around = [region for region in regions if region[0] <= place < region[1]]
    return max(around, key=lambda region: (region[0], -region[1][0], -region[1][1]))[2] > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=250, help="functions for each kind that a pass's generator has")
    options = parser.parse_args()
    verdicts: Verdicts = {}
    with tempfile.TemporaryDirectory() as scratch:
        compiler = build_variant({source: source.read_text() for source in SOURCES}, Path(scratch),
                                 ["clang++-19", "-w", "-fprofile-instr-generate", "-fcoverage-mapping",
                                  "-mllvm", "-runtime-counter-relocation"])
        for name, kinds in PASSES.items():
            count = options.count * len(kinds) // (10 if name == "invariant-division" else 1)
            flags = f"// flags: --target=x86_64 --run-pass={name}\n"
            texts = {"generated": flags + generate_module(name, range(count))}
            texts |= {path.name: path.read_text() for path in ROOT.glob("tests/ir/*.ir")}
            for origin, text in texts.items():
                if f"--run-pass={name}" in flags_of(text):
                    found = run_proved(text, flags_of(text), compiler)
                    verdicts |= {f"{name} {origin} {function}": verdict for function, verdict in found.items()}
        regions = regions_of(compiler)
    rules = [(source, place) for source in SOURCES for place in rules_of(source.read_text())]
    missed = [(source, place) for source, place in rules if not has_fired(place, regions[source.name])]
    for source, (line, _) in missed:
        print(f"{source.relative_to(ROOT)}:{line}: {source.read_text().splitlines()[line - 1].strip()}")
    wrong = [f"{name} {verdict}" for name, verdict in verdicts.items() if verdict.startswith("differs")]
    print(*wrong, f"{len(rules) - len(missed)} of {len(rules)} rules fired in proofs; {summary(verdicts)}", sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
