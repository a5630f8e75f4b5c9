"""Calls between sinter's code and gcc's, both ways, through seeded random signatures.

Each seed gives one source file of callers and callees. Each compiler makes an object of it whose callers call the
other's callees, and both sides check every scalar that they receive. Odd seeds are compiled at -O2.

    ABI_SEEDS=2000 PYTHONPATH=tests python3 tests/abi/test_against_gcc.py    # a campaign
    PYTHONPATH=tests python3 tests/abi/test_against_gcc.py --show 17         # the source of one seed
"""
import os
import random
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import ALL_TARGETS, LEVELS, SINTER, ScratchTest, runner

# Over-aligned empty structs, one number beside empty unions, two floats far apart, and bit-fields at odd offsets.
RARE_SEEDS = {31, 603, 207, 800, 867, 1370, 1575, 1641, 1975}
SEEDS = sorted({*range(int(os.environ.get("ABI_SEEDS", 16))), *RARE_SEEDS})
RECORDS = 14
FUNCTIONS = 10
INTEGER_BITS = {"_Bool": 1, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16, "int": 32,
                "unsigned": 32, "long": 64, "unsigned long": 64, "__int128": 128}
INTEGERS = [*INTEGER_BITS, "void*"]
FLOATS = ["float", "double", "long double"]
COMPLEX = [f"_Complex {name}" for name in FLOATS]
PROMOTED = ["int", "unsigned", "long", "void*", "__int128", "double", "double", "long double", *COMPLEX]
# Members of one kind make the homogeneous aggregates and the small ones, where the rules are hardest.
MEMBER_POOLS = [*([name, name, f"_Complex {name}"] for name in FLOATS), ["float", "double", "int"], ["signed char"],
                ["float", "short", "unsigned char"], ["long double", "long", "double"], INTEGERS + FLOATS + COMPLEX]
HEADER = """#include <stdarg.h>
int printf(const char*, ...);
#define JOIN(side, name) side##name
#define NAME(side, name) JOIN(side, name)
"""
FOOTER = """#ifdef MAIN
void first_run(void);
int main(void) { second_run(); first_run(); printf("done\\n"); }
#endif
"""

Command = tuple[str | Path, ...]


@dataclass
class Leaf:
    """A scalar that is given a value."""
    path: str
    type: str
    bits: int = 0  # Of a bit-field.


@dataclass
class Type:
    name: str
    leaves: list[Leaf]
    can_nest: bool = True


def scalar(name: str) -> Type:
    return Type(name, [Leaf("", name)])


class Signatures:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.text = HEADER
        self.records: list[Type] = []
        for index in range(RECORDS):
            self.add_record(f"r{index}")
        for index in range(FUNCTIONS):
            self.add_function(f"f{index}")
        calls = " ".join(f"call_f{index}();" for index in range(FUNCTIONS))
        self.text += f"void NAME(SELF, run)(void) {{ {calls} }}\n"
        self.text += FOOTER

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def bit_field(self, name: str, is_in_union: bool) -> tuple[str, list[Leaf]]:
        kind = self.random.choice(list(INTEGER_BITS))
        bits = self.random.randint(1, INTEGER_BITS[kind])
        if self.chance(0.3) and not is_in_union:
            return f"{kind} : {self.random.choice([0, bits])};", []
        return f"{kind} {name} : {bits};", [Leaf(f".{name}", kind, bits)]

    def member(self, name: str, pool: list[str]) -> tuple[str, list[Leaf]]:
        small = [record for record in self.records if len(record.leaves) <= 3 and record.can_nest]
        kind = self.random.choice(small) if small and self.chance(0.2) else scalar(self.random.choice(pool))
        count = self.random.choice([0, 0, 0, 0, 0, 1, 2, 3])
        attribute = self.random.choice([""] * 24 + ["packed", "aligned(8)", "aligned(16)", "aligned(32)"])
        declaration = f"{kind.name} {name}{f'[{count}]' if count else ''} __attribute__(({attribute}));"
        subscripts = [f"[{at}]" for at in range(count)] or [""]
        return declaration, [Leaf(f".{name}{at}{leaf.path}", leaf.type, leaf.bits)
                             for at in subscripts for leaf in kind.leaves]

    def add_record(self, tag: str) -> None:
        kind = self.random.choice(["struct"] * 4 + ["union"])
        pool = self.random.choice(MEMBER_POOLS)
        bit_fields = self.random.choice([0, 0, 0.15, 0.7])
        members = [self.bit_field(f"m{index}", kind == "union") if self.chance(bit_fields)
                   else self.member(f"m{index}", pool)
                   for index in range(self.random.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4]))]
        declarations = [declaration for declaration, _ in members]
        choices = [leaves for _, leaves in members] or [[]]
        leaves = self.random.choice(choices) if kind == "union" else sum(choices, [])
        is_flexible = kind == "struct" and bool(leaves) and self.chance(0.08)
        if is_flexible:
            declarations.append(f"{pool[0]} rest[];")
        attribute = self.random.choice([""] * 12 + ["packed"] * 3 + ["aligned(16)", "aligned(32)", "aligned(64)"])
        self.text += f"{kind} __attribute__(({attribute})) {tag} {{ {' '.join(declarations)} }};\n"
        self.records.append(Type(f"{kind} {tag}", leaves, not is_flexible))

    def any_type(self, scalars: list[str]) -> Type:
        return self.random.choice(self.records) if self.chance(0.5) else scalar(self.random.choice(scalars))

    def real(self, name: str) -> str:
        return f"({name})({self.random.randint(-9999, 9999)} / 7.0L)"

    def value(self, leaf: Leaf) -> str:
        if leaf.type in FLOATS:
            return self.real(leaf.type)
        if leaf.type in COMPLEX:
            part = leaf.type.removeprefix("_Complex ")
            return f"__builtin_complex({self.real(part)}, {self.real(part)})"
        # Every bit-field holds a positive number that leaves its sign bit clear, or -1 if it is signed.
        number = self.random.getrandbits(leaf.bits - 1 if leaf.bits else INTEGER_BITS.get(leaf.type, 47))
        if leaf.bits and self.chance(0.3) and not leaf.type.startswith(("unsigned", "_Bool")):
            return "-1"
        if number >> 64:
            return f"({leaf.type})((unsigned __int128){number >> 64:#x} << 64 | {number % 2**64:#x})"
        return f"({leaf.type}){number:#x}UL"

    def transfer(self, function: str, variable: str, kind: Type) -> tuple[str, str]:
        """Code that declares and sets the variable on one side, and code that checks it on the other."""
        send, check = f"  {kind.name} {variable};\n", ""
        for leaf in kind.leaves:
            place, value = variable + leaf.path, self.value(leaf)
            send += f"  {place} = {value};\n"
            check += f'  if ({place} != {value}) printf("%s {function}: {place}\\n", __func__);\n'
        return send, check

    def add_function(self, name: str) -> None:
        scalars = self.random.choice([INTEGERS, FLOATS + COMPLEX, INTEGERS + FLOATS * 3 + COMPLEX])
        fixed = [self.any_type(scalars) for _ in range(self.random.randint(0, 12))]
        extra = [self.any_type(PROMOTED) for _ in range(self.random.choice([0, 0, 3, 10]))]
        fixed += [scalar("int")] if extra else []
        result = self.any_type(scalars)
        parameters = [f"{kind.name} a{index}" for index, kind in enumerate(fixed)] + ["..."] * bool(extra)
        caller = callee = ""
        if extra:
            callee += f"  va_list list;\n  va_start(list, a{len(fixed) - 1});\n"
        for index, kind in enumerate(fixed + extra):
            send, check = self.transfer(name, f"a{index}", kind)
            caller += send
            callee += f"  {kind.name} a{index} = va_arg(list, {kind.name});\n" * (index >= len(fixed)) + check
        send, check = self.transfer(name, "result", result)
        arguments = ", ".join(f"a{index}" for index in range(len(fixed + extra)))
        own, other = (f"{result.name} NAME({side}, {name})({', '.join(parameters) or 'void'})"
                      for side in ("SELF", "OTHER"))
        self.text += f"{own} {{\n{callee}{'  va_end(list);' * bool(extra)}\n{send}  return result;\n}}\n{other};\n"
        self.text += (f"static void call_{name}(void) {{\n{caller}"
                      f"  {result.name} result = NAME(OTHER, {name})({arguments});\n{check}}}\n")


class AgainstGcc(ScratchTest):
    def output(self, target: str, source: Path, first: Command, second: Command) -> str:
        """What the program prints when each compiler makes one half of it."""
        half, program = source.with_suffix(".o"), source.with_suffix("")
        self.command(*first, "-w", "-DSELF=first_", "-DOTHER=second_", "-c", source, "-o", half)
        self.command(*second, "-w", "-DSELF=second_", "-DOTHER=first_", "-DMAIN", source, half, "-o", program)
        return self.command(*runner(target), program, status=None).stdout

    def check(self, seed: int) -> None:
        source = self.write(f"{seed}.c", Signatures(seed).text)
        for target in ALL_TARGETS:
            gcc = (f"{target}-linux-gnu-gcc", "-Wno-psabi")
            sinter = (SINTER, f"--target={target}", LEVELS[seed % 2], "--verify-each")
            said = self.output(target, source, gcc, sinter)
            # With a few odd types, gcc's va_arg does not find what gcc's caller has passed.
            if said != "done\n" and self.output(target, source, gcc, gcc) != "done\n":
                print(f"seed {seed}: gcc disagrees with itself on {target}", file=sys.stderr)
                said = self.output(target, source, sinter, sinter)
            self.assertEqual(said, "done\n", target)
        for suffix in (".c", ".o", ""):
            source.with_suffix(suffix).unlink()

    def test_every_target(self) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for seed, outcome in [(seed, pool.submit(self.check, seed)) for seed in SEEDS]:
                with self.subTest(seed=seed):
                    outcome.result()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--show"]:
        print(Signatures(int(sys.argv[2])).text, end="")
    else:
        unittest.main()
