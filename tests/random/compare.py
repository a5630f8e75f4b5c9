"""Runs one program as gcc compiles it and as sinter does, and says how they differ."""
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness import SINTER, runner
from pipelines import leaves_ssa_ir

HERE = Path(__file__).resolve().parent
CSMITH_INCLUDE = "-I/usr/include/csmith"
OUR_MEANING = ["-std=c17", "-fwrapv", "-ffp-contract=off", "-fsigned-char"]
# Without the second, gcc compiles every unused static function in csmith's headers.
QUICKER = ["-pipe", "-ftoplevel-reorder", "-fno-asynchronous-unwind-tables", "-fno-use-linker-plugin"]
COMPILE_SECONDS = 120
RUN_SECONDS = 30


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None if it ran out of time.
    output: bytes
    errors: str


@dataclass(frozen=True)
class Verdict:
    problem: str  # Empty if all is well.
    detail: str
    statistics: frozenset[str] = frozenset()


def execute(words: Sequence[str | Path], seconds: float) -> Outcome:
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return Outcome(None, b"", "")
    return Outcome(done.returncode, done.stdout, done.stderr.decode(errors="replace"))


def other_files(source: Path, folder: Path) -> list[str]:
    """A program of two files is kept as one text, which makes it easy to print and to reduce."""
    if "SECOND_FILE" not in source.read_text():
        return []
    second = folder / "second.c"
    second.write_text("#define SECOND_FILE\n" + source.read_text())
    return [str(second)]


def reference(source: Path, folder: Path, flags: Sequence[str] = ("-w",), seconds: float = RUN_SECONDS) -> Outcome:
    """What the program does when gcc compiles it without optimisation, or else how gcc failed."""
    words = ["gcc", *OUR_MEANING, *QUICKER, CSMITH_INCLUDE, *flags, *other_files(source, folder)]
    if source.suffix == ".sy":
        words += ["-xc", "-fsingle-precision-constant", "-include", str(HERE / "sysy_on_libc.h")]
    built = execute([*words, source, "-o", folder / "reference", "-lm"], COMPILE_SECONDS)
    return execute([folder / "reference"], seconds) if built.status == 0 else built


def compile_once(source: Path, program: Path, target: str, flags: Sequence[str]) -> Verdict:
    built = execute([SINTER, f"--target={target}", "-w", "--stats", CSMITH_INCLUDE, *flags, source, "-o", program,
                     "-lm"], COMPILE_SECONDS)
    if built.status is None:
        return Verdict("compiler hangs", "")
    if built.status != 0:
        return Verdict("refused" if built.status == 1 else "compiler crashes", built.errors.strip()[:300])
    return Verdict("", "", frozenset(line.split()[-1] for line in built.errors.splitlines() if line.strip()))


def build_through_llvm(source: Path, program: Path, target: str, flags: Sequence[str], others: list[str]) -> Verdict:
    text, made = program.with_suffix(".ll"), program.with_suffix(".o")
    written = compile_once(source, text, target, flags)
    if written.problem:
        return written
    built = execute(["llc-19", "-O0", "-relocation-model=pic", "-filetype=obj", text, "-o", made], COMPILE_SECONDS)
    if built.status != 0:
        return Verdict("llc refuses it", built.errors.strip()[:300])
    linked = compile_once(made, program, target, others)
    return replace(linked, statistics=written.statistics)


def build(source: Path, program: Path, target: str, flags: Sequence[str]) -> Verdict:
    """Besides sinter's flags, takes --rewind=A,B: stop after pass A, then go on after the earlier pass B.

    Passes are disabled only up to the stop, so a pass can be put off until the others have run. With --emit=llvm, llc
    compiles the main file.
    """
    rewind = next((flag for flag in flags if flag.startswith("--rewind=")), None)
    others = other_files(source, program.parent)
    if others:
        flags = [flag for flag in flags if flag != "-fwhole-program"]
    if "--emit=llvm" in flags:
        return build_through_llvm(source, program, target, flags, others)
    if not rewind:
        return compile_once(source, program, target, [*flags, *others])
    stop, start = rewind.removeprefix("--rewind=").split(",")
    flags = [flag for flag in flags if flag != rewind]
    halfway = program.with_suffix(".ir" if leaves_ssa_ir(stop) else ".mir")
    first = compile_once(source, halfway, target, [*flags, f"--stop-after={stop}"])
    if first.problem:
        return first
    flags = [flag for flag in flags if not flag.startswith("--disable-pass=")]
    halfway.write_text(halfway.read_text().partition("\n")[2])  # The first line repeats the flags.
    objects = [str(Path(other).with_suffix(".o")) for other in others]
    for other, made in zip(others, objects):
        compile_once(Path(other), Path(made), target, [*flags, "-c"])
    second = compile_once(halfway, program, target, [*flags, *objects, f"--start-after={start}"])
    return replace(second, statistics=first.statistics | second.statistics)


def judge(source: Path, folder: Path, expected: Outcome, target: str, flags: Sequence[str],
          seconds: float = RUN_SECONDS) -> Verdict:
    program = folder / "ours"
    built = build(source, program, target, flags)
    if built.problem:
        return built
    fired = built.statistics
    ran = execute([*runner(target), program], seconds)
    if (ran.status, ran.output) == (expected.status, expected.output):
        return Verdict("", "", fired)
    if ran.status is None:
        return Verdict("program hangs", "", fired)
    if ran.status != expected.status:
        return Verdict("program crashes", f"exit code {ran.status}: {ran.errors.strip()[:300]}", fired)
    pairs = zip(ran.output.splitlines(), expected.output.splitlines())
    line = next((number for number, (ours, theirs) in enumerate(pairs, 1) if ours != theirs), 0)
    return Verdict("wrong output", f"from line {line}" if line else "of another length", fired)
