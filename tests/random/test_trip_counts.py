"""Loops whose counters are of any width and may wrap, which is where a formula for the number of trips goes wrong."""
import operator
import os
import random
import unittest

from compare import judge, reference
from harness import TARGETS, ScratchTest

TYPES = {"signed char": (8, True), "unsigned char": (8, False), "short": (16, True), "unsigned short": (16, False),
         "int": (32, True), "unsigned": (32, False), "long": (64, True), "unsigned long": (64, False)}
TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
LOOPS = ["for (; i TEST end; i += step) { BODY }", "do { BODY i += step; } while (i TEST end);"]
# AT is the counter's distance from its least value.
BODIES = ["s++;", "s += i;", "s += i * i;", "s += (long)i * 3;", "s = i;", "s += i / 4;", "s += i % 8;",
          "s += n; n += i;", "if (i < middle) s += 3; else s ^= i;", "if (i >= middle) s += i;",
          "if (i == middle) break; s += 2;", "s += i + 1 > i;", "t[n++] = i;", "t[(unsigned char)i] += 1;",
          "s += t[i & 255];", "t[AT] = 0;", "s += t[AT];", "t[AT] = t[AT] * 3 + i;", "t[AT] = t[AT + 1] + 1;",
          "if (i > middle) t[AT] = 7;", "n += t[AT];", "for (int j = 0; j < 9; j++) t[AT + j] += j;"]
MAX_TRIPS = 300
SEEDS = range(int(os.environ.get("TRIP_SEEDS", 1)))
PRELUDE = """int printf(const char*, ...);
static int t[2000];
static void show(long s) {
  for (int i = 0; i < 2000; i++) { s = s * 31 + t[i]; t[i] = i * 7; }
  printf("%ld\\n", s);
}"""


def wrapped(value, bits, is_signed):
    value %= 2**bits
    return value - 2**bits if is_signed and value >= 2**(bits - 1) else value


def common_type(first, second):
    """C's usual arithmetic conversions."""
    promoted = [TYPES["int"] if bits < 32 else (bits, is_signed) for bits, is_signed in (TYPES[first], TYPES[second])]
    return max(promoted, key=lambda each: (each[0], not each[1]))


def counter_values(types, test, tests_first, start, end, step):
    """What the body sees, or None if the loop runs for too long."""
    compared = common_type(types["start"], types["end"])
    values = []
    while not (tests_first or values) or TESTS[test](wrapped(start, *compared), wrapped(end, *compared)):
        if len(values) == MAX_TRIPS:
            return None
        values.append(start)
        start = wrapped(start + step, *TYPES[types["start"]])
    return values


def choose_values(rng, types):
    bits = TYPES[types["start"]][0]
    step = rng.choice([1, 1, 1, -1, -1, 2, -2, 3, -5, 8, 2**(bits - 3) + 1])
    trips = rng.choice([0, 1, 2, rng.randrange(40), rng.randrange(MAX_TRIPS)])
    edge = rng.choice([0, 0, 2**(bits - 1), 2**31, 2**32, rng.getrandbits(bits)]) + rng.randint(-2, 2)
    start = edge - step * rng.choice([0, trips, trips // 2])
    values = {"start": start, "end": start + step * trips + rng.choice([0, 0, 1, -1]), "step": step,
              "middle": start + step * rng.randint(-1, trips + 1)}
    return {name: wrapped(value, *TYPES[types[name]]) for name, value in values.items()}


def case(rng, number):
    """A function and a call of it, or None. Each value is a constant or a parameter."""
    counter = rng.choice([*TYPES, "int", "int", "long"])
    types = {name: rng.choice([counter] * 20 + list(TYPES)) for name in ("end", "middle")}
    types |= {"start": counter, "step": "long" if "long" in counter else "int"}
    values, test, loop = choose_values(rng, types), rng.choice(list(TESTS)), rng.choice(LOOPS)
    seen = counter_values(types, test, loop == LOOPS[0], values["start"], values["end"], values["step"])
    body = " ".join(rng.sample(BODIES, rng.choice([1, 1, 2])))
    if seen is None:
        return None
    spread = max(seen) - min(seen) if seen else 0
    leaves_table = ("t[n++]" in body and "n +=" in body) or ("AT" in body and spread > 1900)
    if leaves_table:
        return None
    types["least"], values["least"] = counter, min(seen, default=0)
    literals = {name: f"({types[name]}){value % 2**64}UL" for name, value in values.items()}
    passed = [name for name in values if rng.random() < (0.1 if name == "step" else 0.55)]
    parameters = ", ".join(f"{types[name]} {name}" for name in passed) or "void"
    constants = " ".join(f"{types[name]} {name} = {literals[name]};" for name in values if name not in passed)
    code = loop.replace("TEST", test).replace("BODY", body.replace("AT", "(i - least)"))
    return (f"static long f{number}({parameters}) {{ {constants} {rng.choice(['int', 'long'])} s = 0; int n = 0;\n"
            f"  {counter} i = start; {code} return s + n {rng.choice(['', '+ 31L * i'])}; }}\n"
            f"long (*volatile call{number})({parameters}) = f{number};",
            f"show(call{number}({', '.join(literals[name] for name in passed)}));")


class TripCounts(ScratchTest):
    def test_counted_loops_agree_with_gcc(self):
        for seed in SEEDS:
            rng = random.Random(seed)
            functions, calls = zip(*filter(None, (case(rng, number) for number in range(1500))))
            source = self.write("trips.c", "\n".join([PRELUDE, *functions, "int main(void) {", *calls, "}"]))
            expected = reference(source, self.folder)
            self.assertEqual(expected.status, 0, expected.errors)
            for target in TARGETS:
                with self.subTest(seed=seed, target=target):
                    verdict = judge(source, self.folder, expected, target, ["-O2", "--verify-each"])
                    self.assertEqual(verdict.problem, "", verdict.detail)
                    self.assertLessEqual({"closed-form.value", "vectorize.loop", "idiom.fill"}, verdict.statistics)


if __name__ == "__main__":
    unittest.main()
