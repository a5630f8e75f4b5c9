#!/usr/bin/env python3
"""Compares every value that gdb shows in random programs with the true one, and says what share is available.

gdb samples each place where the line table lets it stop. Then gcc compiles the same source with a probe on each line,
and a sample is true if all its values hold together at some moment when that line begins or ends.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent / "random")]

from compare import reference  # noqa: E402
from generator import generate  # noqa: E402
from harness import ALL_TARGETS, SINTER, TIME_LIMIT  # noqa: E402

Sample = dict[str, Any]
CONTROL = re.compile(r"(else )?(if|while|for|switch) \(")


def one_statement_a_line(source: str) -> Iterator[tuple[str, int]]:
    """Each line, with how many blocks are open before it."""
    text, nesting, blocks = "", 0, 0
    for token in re.findall(r'"(?:\\.|[^"])*"|[^\s;{}():"]+|\S|\s+', re.sub("//.*", "", source)):
        text = (text + (" " if token.isspace() else token)).lstrip()
        is_heading = text.endswith(") {") and (blocks == 0 or CONTROL.match(text))
        opens = token == "{" and (is_heading or text in ("{", "else {", "do {"))
        if nesting == 0 and (opens or token in ";}" or re.fullmatch(r"(case .*|\w+):", text)):
            yield text, blocks
            blocks += bool(opens) - (token == "}")
            text = ""
        else:
            nesting += (token in "({") - (token in ")}")


def with_probe(text: str, blocks: int, following: str, probe: str) -> str:
    """The line, with a probe wherever its execution begins or ends."""
    ends_do = text.startswith("while (") and text.endswith(");")
    if ends_do:
        text = f"while ({probe}, {text[len('while '):-1]} && ({probe}, 1));"
    elif text.startswith("for ("):
        start, test, rest = text.split(";", 2)
        text = f"{start}; {probe}, {test.strip() or 1}; {probe}{',' * (rest.strip()[0] != ')')} {rest}"
    elif heading := CONTROL.match(text):
        text = f"{heading[0]}{probe}, {text[heading.end():]}"
    before = blocks > 0 and not text.startswith("else") and not ends_do
    after = text != "}" and not following.startswith("else") and (blocks > 0 or text.endswith("{"))
    return f"{probe}; " * before + text + f" {probe};" * after


def untrue(lines: Sequence[tuple[str, int]], samples: Sequence[Sample], suffix: str, folder: Path) -> list[Sample]:
    checks = defaultdict(list)
    for number, sample in enumerate(samples):
        tests = ['!__builtin_memcmp(&{}, "{}", {})'.format(value["name"], re.sub("(..)", r"\\x\1", value["bytes"]),
                                                           len(value["bytes"]) // 2)
                 for value in sample["values"] if value["bytes"]]
        checks[sample["line"]].append(f"(seen[{number}] = seen[{number}] || ({' && '.join(tests) or 1}))")
    text = f"""int printf(const char*, ...); static char seen[{len(samples)}];
        __attribute__((destructor)) static void report(void) {{
          printf("\\nuntrue"); for (int i = 0; i < {len(samples)}; i++) if (!seen[i]) printf(" %d", i);
        }}\n"""
    for number, (line, blocks) in enumerate(lines, 1):
        following = lines[number][0] if number < len(lines) else ""
        probe = ", ".join(checks[number])
        text += (with_probe(line, blocks, following, f"({probe})") if probe else line) + "\n"
    (folder / f"probed{suffix}").write_text(text)
    outcome = reference(folder / f"probed{suffix}", folder, seconds=TIME_LIMIT)
    assert outcome.status == 0, outcome.errors[:2000]
    return [samples[int(number)] for number in outcome.output.rpartition(b"\nuntrue")[2].split()]


def run(folder: Path, *words: str | Path, stdin: str = "") -> str:
    done = subprocess.run(words, cwd=folder, input=stdin, text=True, timeout=TIME_LIMIT,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{words}\n{done.stdout[-2000:]}"
    return done.stdout


def take_samples(source: Path, flags: Sequence[str]) -> list[Sample]:
    folder = source.parent
    words = [str(SINTER), "-g", "-w", *flags, source.name, *["-no-pie"] * (source.suffix == ".c")]
    run(folder, *words, "-o", "program")
    run(folder, "llvm-dwarfdump-19", "--verify", "program")
    rows = run(folder, "llvm-dwarfdump-19", "--debug-line", "program")
    stops = re.findall(r"^(0x\w+) .* is_stmt(?!.*end_sequence)", rows, re.MULTILINE)
    (folder / "stops.json").write_text(json.dumps(sorted(set(stops))))
    said = run(folder, *words, "--gdb", stdin=f"source {HERE / 'sampler.py'}\n")
    assert "Python Exception" not in said and "exited normally" in said, said[-2000:]
    return list(json.loads((folder / "samples.json").read_text()))


def compare(seed: int, flags: Sequence[str], folder: Path) -> tuple[list[str], Counter[tuple[str, bool]]]:
    """What gdb got wrong in one program, and how many values of each group it showed or did not."""
    is_c = seed % 2 == 1
    lines = list(one_statement_a_line(generate(seed, is_c)))
    source = folder / ("random.c" if is_c else "random.sy")
    source.write_text("".join(f"{text}\n" for text, _ in lines))
    samples = take_samples(source, flags)
    counts: Counter[tuple[str, bool]] = Counter()
    for sample in samples:
        # An aggregate that has no initialiser has no true value.
        sample["values"] = [value for value in sample["values"]
                            if value["group"] != "aggregates" or re.search("[=(]", lines[value["declared"] - 1][0])]
        # Nor do the probes see a counter that steps in the middle of a condition.
        sample["values"] = [value for value in sample["values"]
                            if f"({value['name']}--" not in lines[sample["line"] - 1][0]]
        counts.update((value["group"], bool(value["bytes"])) for value in sample["values"] if not sample["is_caller"])
    distinct = list({json.dumps([sample["line"], sample["values"]]): sample for sample in samples}.values())
    suspects = untrue(lines, distinct, source.suffix, folder)
    # Where single values are never true at their line, name only those.
    singles: list[Sample] = [{**sample, "values": [value]} for sample in suspects for value in sample["values"]]
    culprits = singles and untrue(lines, singles, source.suffix, folder)
    explained = {sample["pc"] for sample in culprits}
    wrong = [f"seed {seed} line {sample['line']} at {sample['pc']:#x}{' (caller)' * sample['is_caller']}: " +
             " ".join(f"{value['name']}={value['bytes'][:16]}" for value in sample["values"] if value["bytes"])
             for sample in culprits + [sample for sample in suspects if sample["pc"] not in explained]]
    return wrong, counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="even seeds give SysY, and odd ones C")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--target", choices=ALL_TARGETS, default=os.uname().machine)
    parser.add_argument("--flags", default="-O2")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the last program's files")
    options = parser.parse_args()
    total: Counter[tuple[str, bool]] = Counter()
    flags = [f"--target={options.target}", *options.flags.split()]
    failures = 0
    for seed in range(options.seed, options.seed + options.count):
        with tempfile.TemporaryDirectory() as scratch:
            wrong, counts = compare(seed, flags, options.keep or Path(scratch))
        total += counts
        failures += len(wrong)
        print("".join(f"{line}\n" for line in wrong), end="", flush=True)
    for group in ("scalars", "aggregates", "globals"):
        asked = total[group, True] + total[group, False]
        print(f"{group}: {total[group, True]} of {asked} available ({total[group, True] / max(asked, 1):.0%})")
    print(f"{failures} untrue samples")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
