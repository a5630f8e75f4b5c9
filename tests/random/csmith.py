"""Programs from Debian's csmith, with bit-fields, packed structs and volatiles."""
import subprocess
from pathlib import Path

OPTIONS = ["--bitfields", "--packed-struct", "--volatiles", "--no-argc", "--max-funcs", "6"]
RUN_SECONDS = 0.25  # Its programs end at once, or run for ever.


def write_program(seed: int, source: Path) -> None:
    subprocess.run(["csmith", *OPTIONS, "--seed", str(seed), "--output", source], cwd=source.parent, check=True)
    # csmith mixes pointer types that C does not allow to mix.
    source.write_text('#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"\n' + source.read_text())
