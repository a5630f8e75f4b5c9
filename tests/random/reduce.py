#!/usr/bin/env python3
"""Shrinks, in place and with cvise, a program that sinter gets wrong. Takes the words of a campaign's report:

    tests/random/reduce.py build/random/sysy-42.sy --target=aarch64 -O2 --verify-each

Each smaller program must fail in the same way, and must stay free of undefined behaviour: gcc's warnings and
sanitizers, and sinter's own --checked, all have to accept it.
"""
import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from compare import Verdict, build, judge, reference  # noqa: E402
from harness import ALL_TARGETS, SINTER, TARGETS  # noqa: E402

SECONDS = 3
STRICT = ["-O1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize=shift-base,object-size",
          "-fno-sanitize-recover=all", "-Werror=uninitialized", "-Werror=maybe-uninitialized", "-Werror=return-type",
          "-Werror=format", "-Werror=sequence-point"]


def symptom(verdict: Verdict) -> str:
    """What has to stay the same. Numbers in an internal error change as the program shrinks."""
    is_compiler = verdict.problem in ("compiler crashes", "refused")
    return verdict.problem + (re.sub(r"\d+", "", verdict.detail)[:50] if is_compiler else "")


def examine(source: Path, target: str, flags: list[str]) -> str:
    """The symptom, or nothing if the program passes or is not a fair test."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        built = build(source, folder / "ours.s", target, ["-S", *flags])
        if built.problem:
            return symptom(built)
        expected = reference(source, folder, seconds=SECONDS)
        if expected.status != 0:
            return ""
        verdict = judge(source, folder, expected, target, flags, SECONDS)
        if not verdict.problem or reference(source, folder, STRICT, SECONDS) != expected:
            return ""
        if "-O2" in flags and judge(source, folder, expected, os.uname().machine, ["--checked"], SECONDS).problem:
            return ""
        return symptom(verdict)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("--target", choices=ALL_TARGETS, default=TARGETS[0])
    parser.add_argument("--still", help=argparse.SUPPRESS)  # cvise asks: does the file still have this symptom?
    options, flags = parser.parse_known_args()
    found = examine(options.source, options.target, flags)
    if options.still:
        return 0 if found == options.still else 1
    if not found:
        sys.exit("the program does not fail with these flags, or has undefined behaviour")
    print(f"reducing: {found}", flush=True)
    question = [sys.executable, str(Path(__file__).resolve()), options.source.name, f"--target={options.target}",
                f"--still={found}", *flags]
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "still-fails")
        script.write_text(f"#!/bin/sh\nexec {shlex.join(question)}\n")
        script.chmod(0o755)
        language = ["--not-c"] if options.source.suffix == ".sy" else []
        return subprocess.run(["cvise", "--tidy", *language, script, options.source.name], cwd=options.source.parent,
                              env={**os.environ, "SINTER": str(SINTER)}).returncode


if __name__ == "__main__":
    sys.exit(main())
