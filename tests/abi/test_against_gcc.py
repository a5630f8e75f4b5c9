"""Calls between sinter's code and gcc's, both ways, through seeded random signatures.

Each seed gives a file of callers and a file of callees. Both sides check every scalar that they receive.
"""
import os
import random
import unittest
from dataclasses import dataclass

from harness import LEVELS, TARGETS, ScratchTest, runner

SEEDS = range(int(os.environ.get("ABI_SEEDS", 3)))
FUNCTIONS = 60
INTEGERS = {"_Bool": (0, 1), "signed char": (-128, 127), "unsigned char": (0, 255), "short": (-32768, 32767),
            "unsigned short": (0, 65535), "int": (-2**31 + 1, 2**31 - 1), "unsigned": (0, 2**32 - 1),
            "long": (-2**63 + 1, 2**63 - 1), "void*": (0, 2**47)}
FLOATS = ["float", "double"]
PROMOTED = ["int", "unsigned", "long", "void*", "double", "double"]


@dataclass
class Type:
    name: str
    leaves: list[tuple[str, str]]  # The path to each scalar that is given a value, and its type.


def scalar(name: str) -> Type:
    return Type(name, [("", name)])


class Signatures:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.header = ["#include <stdarg.h>", "int printf(const char*, ...);"]
        self.callers = ['#include "shared.h"']
        self.callees = ['#include "shared.h"']
        self.records: list[Type] = []
        for index in range(40):
            self.add_record(f"r{index}")
        for index in range(FUNCTIONS):
            self.add_function(f"f{index}")
        calls = " ".join(f"call_f{index}();" for index in range(FUNCTIONS))
        self.callers.append(f'int main(void) {{ {calls} printf("done\\n"); }}')

    def add_record(self, tag: str) -> None:
        kind = self.random.choice(["struct"] * 4 + ["union"])
        pool = self.random.choice([FLOATS[:1], FLOATS[1:], FLOATS + ["int"], [*INTEGERS, *FLOATS], ["signed char"]])
        small = [record for record in self.records if len(record.leaves) <= 3]
        members, leaves = [], []
        for index in range(self.random.randint(1, 4)):
            nested = small and self.random.random() < 0.15
            member = self.random.choice(small) if nested else scalar(self.random.choice(pool))
            count = self.random.choice([0, 0, 0, 0, 1, 2, 3, 5])
            alignment = "_Alignas(16) " if self.random.random() < 0.1 else ""
            members.append(f"{alignment}{member.name} m{index}{f'[{count}]' if count else ''};")
            subscripts = [f"[{at}]" for at in range(count)] or [""]
            leaves.append([(f".m{index}{at}{path}", name) for at in subscripts for path, name in member.leaves])
        self.header.append(f"{kind} {tag} {{ {' '.join(members)} }};")
        self.records.append(Type(f"{kind} {tag}", self.random.choice(leaves) if kind == "union" else sum(leaves, [])))

    def any_type(self, scalars: list[str]) -> Type:
        return self.random.choice(self.records) if self.random.random() < 0.5 else scalar(self.random.choice(scalars))

    def transfer(self, function: str, variable: str, kind: Type) -> tuple[str, str]:
        """Code that declares and sets the variable on one side, and code that checks it on the other."""
        send, check = f"  {kind.name} {variable};\n", ""
        for path, name in kind.leaves:
            number = self.random.randint(-9999, 9999) / 8 if name in FLOATS else self.random.randint(*INTEGERS[name])
            send += f"  {variable}{path} = ({name}){number};\n"
            check += f'  if ({variable}{path} != ({name}){number}) printf("{function}: {variable}{path}\\n");\n'
        return send, check

    def add_function(self, name: str) -> None:
        scalars = self.random.choice([[*INTEGERS], FLOATS, [*INTEGERS, *FLOATS * 4]])
        fixed = [self.any_type(scalars) for _ in range(self.random.randint(0, 13))]
        extra = [self.any_type(PROMOTED) for _ in range(self.random.choice([0, 0, 3, 12]))]
        fixed += [scalar("int")] if extra else []
        result = self.any_type(scalars)
        parameters = [f"{kind.name} a{index}" for index, kind in enumerate(fixed)] + ["..."] * bool(extra)
        prototype = f"{result.name} {name}({', '.join(parameters) or 'void'})"
        caller, callee = f"static void call_{name}(void) {{\n", f"{prototype} {{\n"
        if extra:
            callee += f"  va_list list;\n  va_start(list, a{len(fixed) - 1});\n"
        for index, kind in enumerate(fixed + extra):
            send, check = self.transfer(name, f"a{index}", kind)
            caller += send
            callee += f"  {kind.name} a{index} = va_arg(list, {kind.name});\n" * (index >= len(fixed)) + check
        send, check = self.transfer(name, "result", result)
        arguments = ", ".join(f"a{index}" for index in range(len(fixed + extra)))
        self.header.append(f"{prototype};")
        self.callers.append(f"{caller}  {result.name} result = {name}({arguments});\n{check}}}")
        self.callees.append(f"{callee}{'  va_end(list);' * bool(extra)}\n{send}  return result;\n}}")


class AgainstGcc(ScratchTest):
    def check_target(self, target):
        gcc = "gcc" if target == os.uname().machine else f"{target}-linux-gnu-gcc"
        for seed in SEEDS:
            signatures = Signatures(seed)
            self.write("shared.h", "\n".join(signatures.header) + "\n")
            self.write("callers.c", "\n".join(signatures.callers) + "\n")
            self.write("callees.c", "\n".join(signatures.callees) + "\n")
            self.command(gcc, "-w", "-Wno-psabi", "-c", "callers.c", "callees.c")
            for ours, theirs in (("callers.c", "callees.o"), ("callees.c", "callers.o")):
                for level in LEVELS:
                    with self.subTest(seed=seed, ours=ours, level=level):
                        self.sinter(f"--target={target}", level, "--verify-each", ours, theirs, "-o", "program")
                        self.assertEqual(self.command(*runner(target), "./program").stdout, "done\n")

    def test_both_targets(self):
        for target in TARGETS:
            with self.subTest(target=target):
                self.check_target(target)


if __name__ == "__main__":
    unittest.main()
