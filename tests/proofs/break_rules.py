#!/usr/bin/env python3
"""Shows that the validator can fail: breaks one rule at a time, and expects a counterexample."""
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

from harness import ROOT  # noqa: E402
from validate import Effort, validate_generated  # noqa: E402
from variant import build_variant  # noqa: E402

# The pass, its file under midend, some of its text, and a mistake to put there.
MISTAKES = [
    ("simplify", "scalar/simplify/compares.cpp", "Predicate::Lt, left, right + 1", "Predicate::Lt, left, right"),
    ("simplify", "scalar/simplify/arithmetic.cpp", "right == 0 && std::signbit(right) ?", "right == 0 ?"),
    ("ranges", "scalar/ranges.cpp", "isSigned && dividend.min >= 0", "isSigned"),
    ("reassociate", "scalar/reassociate.cpp", "if (isNegated) scale = wrappingNegate(scale);", ""),
    ("if-convert", "scalar/if_convert.cpp", "!isSafeToSpeculate(instruction) ||", ""),
    ("expand-division", "lower/expand_division.cpp", "if (!mayBeNegative_) return dividend_;", "return dividend_;"),
    ("short-remainder", "lower/short_remainder.cpp", "Op::UMin, sum,", "Op::SMin, sum,"),
    ("invariant-division", "lower/invariant_division.cpp", "safe), sign);", "safe), builder.constant(i64, 0));"),
]
BATCH = 10
MAX_FUNCTIONS = 2000


def counterexample(name: str, compiler: Path) -> str | None:
    for first in range(0, MAX_FUNCTIONS, BATCH):
        for function, verdict in validate_generated(name, range(first, first + BATCH), Effort(), compiler).items():
            if verdict.startswith("differs"):
                return f"{function} {verdict}"
    return None


def main() -> int:
    missed = 0
    for name, file, right, wrong in MISTAKES:
        source = ROOT / "midend" / file
        if right not in source.read_text():
            sys.exit(f"{source} no longer has: {right}")
        with tempfile.TemporaryDirectory() as scratch:
            compiler = build_variant({source: source.read_text().replace(right, wrong)}, Path(scratch), ["g++", "-w"])
            found = counterexample(name, compiler)
        print(f"{file}: {found or 'NOT CAUGHT'}", flush=True)
        missed += found is None
    print(f"{len(MISTAKES) - missed} of {len(MISTAKES)} mistakes were caught")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
