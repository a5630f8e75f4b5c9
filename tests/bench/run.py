#!/usr/bin/env python3
"""Measures sinter's code beside gcc's and clang's, on the programs here or on any folder of cases.

A case is NAME.sy or NAME.c with NAME.out, and perhaps NAME.in. Every run's result is checked. The cost is
seconds for this machine's target, and instructions executed under qemu for the others.
Where there is a NAME.loops.c, the peers compile that instead: they know no tensors.
"""
import argparse
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).resolve().parent
SINTER = Path(os.environ.get("SINTER", HERE.parent.parent / "build/sinter")).resolve()
MARCH = {"x86_64": "x86-64-v3", "aarch64": "armv8-a", "riscv64": "rv64gc"}
STACK_BYTES = 1 << 30
TIME_LIMIT = 900

Words = list[str | Path]
Table = dict[str, dict[str, float]]


class Failure(Exception):
    pass


@dataclass
class Compiler:
    """The command that makes an object file, and what it needs besides for SysY."""
    name: str
    command: Words
    sysy_flags: Words
    is_peer: bool = False


def call(command: Words) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIME_LIMIT)
    if done.returncode != 0:
        raise Failure(f"{Path(command[0]).name} failed: {done.stderr.strip()[:300]}")
    return done.stdout


def gcc_for(target: str) -> str:
    return "gcc" if target == os.uname().machine else f"{target}-linux-gnu-gcc"


def sinter(name: str, target: str, flags: list[str]) -> Compiler:
    return Compiler(name, [SINTER, f"--target={target}", "-O2", "-w", "-fwhole-program", *flags], [])


def peers(target: str) -> list[Compiler]:
    common: Words = [f"-march={MARCH[target]}", "-ffp-contract=off", "-fsigned-char", "-w"]
    as_cpp: Words = ["-x", "c++", "-include", HERE / "sysy_prelude.h"]
    gcc_sysy: Words = [*as_cpp, "-fpermissive", "-fsingle-precision-constant"]
    found = [Compiler("gcc-O2", [gcc_for(target), "-O2", *common], gcc_sysy, True),
             Compiler("gcc-O3", [gcc_for(target), "-O3", "-fwhole-program", *common], gcc_sysy, True)]
    clang = next(filter(shutil.which, [*(f"clang-{version}" for version in range(25, 13, -1)), "clang"]), None)
    if clang is None:
        print("clang is not installed, and is left out", file=sys.stderr)
        return found
    clang_sysy: Words = [*as_cpp, "-Wno-narrowing", "-fno-strict-return", "-Xclang", "-cl-single-precision-constant"]
    return [*found, Compiler("clang-O3", [clang, f"--target={target}-linux-gnu", "-O3", *common], clang_sysy, True)]


def trimmed_lines(text: bytes) -> list[bytes]:
    return [line.rstrip() for line in text.strip().splitlines()]


def allow_deep_recursion() -> None:
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES if hard == resource.RLIM_INFINITY else hard, hard))


class Bench:
    def __init__(self, target: str, counts_instructions: bool, runs: int, scratch: Path) -> None:
        self.target = target
        self.runs = 1 if counts_instructions else runs
        self.scratch = scratch
        self.emulator = self.counting_emulator() if counts_instructions else []
        self.known_costs: dict[tuple[Path, bytes], float] = {}

    def counting_emulator(self) -> Words:
        qemu = f"qemu-{self.target}"
        is_recent = int(re.findall(r"version (\d+)", call([qemu, "--version"]))[0]) >= 9
        plugin = self.scratch / "count.so"
        call(["gcc", "-O2", "-shared", "-fPIC", f"-DINTERFACE_VERSION={2 if is_recent else 1}",
              HERE / "count_instructions.c", "-o", plugin])
        return [qemu, "-cpu", "max", "-s", str(STACK_BYTES), "-plugin", plugin]

    def build(self, compiler: Compiler, source: Path, more_flags: list[str]) -> Path:
        """Every compiler's code is linked in the same way and with the same library, so that only the code differs."""
        if compiler.is_peer and source.with_suffix(".loops.c").exists():
            source = source.with_suffix(".loops.c")
        flags = compiler.sysy_flags if source.suffix != ".c" else []
        call([*compiler.command, *flags, *more_flags, "-c", source, "-o", self.scratch / "code.o"])
        program = self.scratch / "program"
        call([SINTER, f"--target={self.target}", "-static", "-lm", self.scratch / "code.o", "-o", program])
        return program

    def run_once(self, program: Path, source: Path) -> float:
        given = source.with_suffix(".in")
        before = time.perf_counter()
        with open(given if given.exists() else os.devnull, "rb") as stdin:
            done = subprocess.run([*self.emulator, program], stdin=stdin, capture_output=True, timeout=TIME_LIMIT,
                                  preexec_fn=allow_deep_recursion)
        seconds = time.perf_counter() - before
        result = done.stdout.removesuffix(b"\n") + b"\n%d" % done.returncode
        if trimmed_lines(result) != trimmed_lines(source.with_suffix(".out").read_bytes()):
            raise Failure("wrong result")
        return int(re.findall(rb"instructions: (\d+)", done.stderr)[-1]) if self.emulator else seconds

    def cost_of(self, program: Path, source: Path) -> float:
        key = (source, program.read_bytes())
        if key not in self.known_costs:
            self.known_costs[key] = min(self.run_once(program, source) for _ in range(self.runs))
        return self.known_costs[key]

    def measure(self, compiler: Compiler, source: Path) -> float:
        """A peer may assume that signed arithmetic never wraps, wherever it still gets the right result."""
        try:
            return self.cost_of(self.build(compiler, source, []), source)
        except Failure:
            if not compiler.is_peer:
                raise
            return self.cost_of(self.build(compiler, source, ["-fwrapv"]), source)


def measure_all(bench: Bench, compilers: list[Compiler], sources: list[Path]) -> Table:
    table: Table = {}
    for source in sources:
        print(f"measuring {source.name}", file=sys.stderr)
        row = table[source.name] = {}
        for compiler in compilers:
            try:
                row[compiler.name] = bench.measure(compiler, source)
            except (Failure, subprocess.TimeoutExpired) as failure:
                if not compiler.is_peer:
                    sys.exit(f"{source}: {compiler.name}: {failure}")
                print(f"{source.name}: {compiler.name} is left out: {failure}", file=sys.stderr)
    return table


def print_comparison(table: Table, names: list[str], unit: str) -> None:
    print(f"| Program ({unit}) | {' | '.join(names)} | sinter / best peer |\n|---|{'--:|' * (len(names) + 1)}")
    ratios = []
    for program, row in table.items():
        others = [cost for name, cost in row.items() if name != "sinter"]
        ratios += [row["sinter"] / min(others)] if others else []
        cells = [f"{row[name]:.4g}" if name in row else "-" for name in names]
        print(f"| {program} | {' | '.join(cells)} | {f'{ratios[-1]:.2f}' if others else '-'} |")
    if ratios:
        print(f"\nsinter / best peer: geometric mean {geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")


def print_checked_costs(table: Table) -> None:
    ratios = {program: row["checked"] / row["sinter"] for program, row in table.items() if "checked" in row}
    print("| Program | Checked / unchecked |\n|---|--:|")
    for program, ratio in ratios.items():
        print(f"| {program} | {ratio:.2f} |")
    print(f"\ngeometric mean {geometric_mean(ratios.values()):.2f}, worst {max(ratios.values()):.2f}")


def print_thread_gains(table: Table) -> None:
    print("| Program | One thread, seconds | With threads | Times faster |\n|---|--:|--:|--:|")
    for program, row in table.items():
        print(f"| {program} | {row['sinter']:.3f} | {row['threads']:.3f} | {row['sinter'] / row['threads']:.2f} |")


def print_pass_costs(table: Table, passes: list[str]) -> None:
    print("| Pass switched off | Mean change | Largest change |\n|---|--:|--:|")
    for name in passes:
        ratios = [row[name] / row["sinter"] for row in table.values()]
        print(f"| `{name}` | {geometric_mean(ratios) - 1:+.1%} | {max(ratios) - 1:+.1%} |")


def optional_machine_passes() -> list[str]:
    lines = call([SINTER, "-O2", "--list-passes"]).splitlines()
    names = [line.split()[0] for line in lines]
    machine = range(names.index("isel"), len(names))
    return [names[i] for i in machine if ":" not in names[i] and not lines[i].endswith("(mandatory)")]


def find_cases(paths: list[Path]) -> list[Path]:
    files = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [file.resolve() for file in files
            if file.suffix in (".sy", ".sysy", ".c") and file.with_suffix(".out").exists()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[HERE / "programs"], help="cases, or folders of them")
    parser.add_argument("--target", choices=MARCH, action="append", help="the default is x86_64 and aarch64")
    parser.add_argument("--instructions", action="store_true", help="count instructions on this machine's target too")
    parser.add_argument("--runs", type=int, default=3, help="timed runs, of which the quickest counts")
    parser.add_argument("--flags", default="", help="more flags for sinter, as --flags=-march=x86-64")
    parser.add_argument("--each-pass", action="store_true",
                        help="instead of the peers, count instructions with each optional machine pass off")
    parser.add_argument("--checked", action="store_true", help="instead of the peers, measure sinter with --checked")
    parser.add_argument("--threads", type=int, help="instead of the peers, time sinter with so many threads")
    args = parser.parse_args()
    sources = find_cases(args.paths)
    if not sources:
        sys.exit("found no case")

    flags = shlex.split(args.flags)
    for target in args.target or ["x86_64", "aarch64"]:
        counts = args.instructions or args.each_pass or target != os.uname().machine
        passes = optional_machine_passes() if args.each_pass else []
        variants = [sinter(name, target, [*flags, f"--disable-pass={name}"]) for name in passes]
        if args.checked:
            variants.append(sinter("checked", target, [*flags, "--checked"]))
        if args.threads is not None:
            variants.append(sinter("threads", target, [*flags, f"--threads={args.threads}"]))
        compilers = [sinter("sinter", target, flags), *(variants or peers(target))]
        with tempfile.TemporaryDirectory() as scratch:
            table = measure_all(Bench(target, counts, args.runs, Path(scratch)), compilers, sources)
        print(f"\n## {target}\n")
        if args.each_pass:
            print_pass_costs(table, passes)
        elif args.threads is not None:
            print_thread_gains(table)
        elif args.checked:
            print_checked_costs(table)
        else:
            print_comparison(table, [compiler.name for compiler in compilers], "instructions" if counts else "seconds")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(str(error))
