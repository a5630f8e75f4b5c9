"""Programs from Debian's csmith, brought within Core C."""
import re
import subprocess
from pathlib import Path

from compare import COMPILE_SECONDS, CSMITH_INCLUDE, execute

OPTIONS = ["--no-bitfields", "--no-packed-struct", "--no-argc", "--max-funcs", "6"]
RUN_SECONDS = 1  # Some of its programs run for ever.


def violations(source: Path) -> list[tuple[int, int]]:
    """The line and column, from 0, of each place where the program is not strict C17."""
    errors = execute(["gcc", "-std=c17", "-pedantic-errors", "-fsyntax-only", "-fno-diagnostics-show-caret",
                      "-Wno-overflow", CSMITH_INCLUDE, source], COMPILE_SECONDS).errors
    return [(int(line) - 1, int(column or 1) - 1) for line, column in re.findall(r"\.c:(\d+):?(\d*): error", errors)]


def write_program(seed: int, source: Path) -> bool:
    """csmith mixes pointer types that C does not allow to mix, so a cast goes wherever gcc objects.
    Returns whether that made the program valid."""
    subprocess.run(["csmith", *OPTIONS, "--seed", str(seed), "--output", source], cwd=source.parent, check=True)
    lines = source.read_text().splitlines(keepends=True)
    places = violations(source)
    for line, column in sorted(set(places), reverse=True):
        column += len(re.split(r"[^!=]", lines[line][column:], maxsplit=1)[0])
        lines[line] = f"{lines[line][:column]}(void*){lines[line][column:]}"
    source.write_text("".join(lines))
    return not places or not violations(source)
