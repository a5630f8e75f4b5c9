"""Arithmetic under tests that confine its operands, which is when passes choose cheaper code by value ranges."""
import os
import random
import unittest

from compare import judge, reference
from harness import TARGETS, ScratchTest

TYPES = {"int": (-2**31, 2**31 - 1), "long": (-2**63, 2**63 - 1), "unsigned": (0, 2**32 - 1),
         "unsigned long": (0, 2**64 - 1)}
EXPRESSIONS = ["x / D", "x % D", "(x + y) % D", "(x % D + D) % D", "x * D / D", "x * 6 / 3", "x & C", "x + y < x",
               "x - y > C", "x + C > y", "x * y < C", "x >> 3 == C", "(x < y ? x : y) % D", "(x < 0 ? -x : x) / D",
               "(long)(int)x", "(unsigned char)x == x", "(unsigned)x < (unsigned)y", "(x | y) / D", "(x ^ y) < C"]
SEEDS = range(int(os.environ.get("RANGE_SEEDS", 1)))


def literal(type_name, value):
    return f"({type_name}){value % 2**64}UL"


def edge(rng, type_name):
    least, most = TYPES[type_name]
    near = rng.choice([least, most, 0, 2**rng.randrange(64), -2**rng.randrange(64), rng.randint(least, most)])
    return min(most, max(least, near + rng.choice([0, 0, 0, 1, -1, 2, -2])))


def case(rng, number):
    """A function, and calls of it with the ends of each operand's range."""
    type_name = rng.choice(list(TYPES))
    bounds = [sorted([first := edge(rng, type_name), rng.choice([first, edge(rng, type_name)])]) for _ in "xy"]
    guard = " && ".join(f"{name} >= {literal(type_name, low)} && {name} <= {literal(type_name, high)}"
                        for name, (low, high) in zip("xy", bounds))
    divisor = rng.choice([3, 7, 16, 19, 1000000007, edge(rng, type_name)])
    body = rng.choice(EXPRESSIONS).replace("D", literal(type_name, 5 if divisor in (0, -1) else divisor))
    body = body.replace("C", literal(type_name, edge(rng, type_name)))
    calls = [f'printf("%ld\\n", call{number}({literal(type_name, x)}, {literal(type_name, y)}));'
             for x in set(bounds[0]) for y in set(bounds[1])]
    return (f"static long f{number}({type_name} x, {type_name} y) {{ if ({guard}) return {body}; return 1; }}\n"
            f"long (*volatile call{number})({type_name}, {type_name}) = f{number};"), "\n".join(calls)


class Ranges(ScratchTest):
    def test_confined_arithmetic_agrees_with_gcc(self):
        for seed in SEEDS:
            rng = random.Random(seed)
            functions, calls = zip(*(case(rng, number) for number in range(800)))
            source = self.write("ranges.c", "\n".join(["int printf(const char*, ...);", *functions,
                                                       "int main(void) {", *calls, "}"]))
            expected = reference(source, self.folder)
            self.assertEqual(expected.status, 0, expected.errors)
            for target in TARGETS:
                with self.subTest(seed=seed, target=target):
                    verdict = judge(source, self.folder, expected, target, ["-O2"])
                    self.assertEqual(verdict.problem, "", verdict.detail)


if __name__ == "__main__":
    unittest.main()
