"""Varies the pipeline, so that each pass meets input that its usual neighbours would have tidied away."""
import random
import subprocess
from functools import cache

from harness import SINTER

EXTRAS = ("-g", "--checked", "--register-limit=6", "--register-limit=9", "--threads=3 --thread-threshold=0")
RARE_EXTRAS = ("-fPIC", "-fno-omit-frame-pointer", "-fstack-protector-strong", "-ffunction-sections -fdata-sections",
               "-fwhole-program", "--remarks")


@cache
def listed_passes() -> dict[str, bool]:
    """In pipeline order, each with whether it may be disabled."""
    lines = subprocess.run([SINTER, "--list-passes"], capture_output=True, text=True, check=True).stdout.splitlines()
    return {line.split()[0]: not line.endswith("(mandatory)") for line in lines}


def passes_between(first: str, end: str) -> list[str]:
    names = list(listed_passes())
    return names[names.index(first):names.index(end)]


def leaves_ssa_ir(name: str) -> bool:
    return name in passes_between("promote", "isel")


def random_flags(seed: int, target: str) -> str:
    """Leaves out some passes, and often runs a stretch of the pipeline twice. A seed always gives the same flags."""
    rng = random.Random(f"{seed} {target}")
    flags = ["-O2", "--verify-each", *(flag for flag in EXTRAS if rng.random() < 0.12)]
    flags += [flag for flag in RARE_EXTRAS if rng.random() < 0.04]
    if target == "x86_64" and rng.random() < 0.25:
        flags.append("-march=x86-64")
    if rng.random() < 0.05:
        return " ".join([*flags, "-O0"])
    if target != "riscv64" and rng.random() < 0.03:
        return "-O2 --verify-each --emit=llvm"
    share = rng.choice((0, 0.03, 0.1, 0.3, 0.6))
    if disabled := [name for name, is_optional in listed_passes().items() if is_optional and rng.random() < share]:
        flags.append(f"--disable-pass={','.join(disabled)}")
    if rng.random() < 0.5:
        # Within each of these stretches, the code keeps one form.
        stretch = passes_between(*rng.choice([("promote", "isel")] * 3 + [("lower-perm", "phi-elimination")]))
        start, stop = sorted(rng.sample(stretch, 2), key=stretch.index)
        flags.append(f"--rewind={stop},{start}")
    return " ".join(flags)
