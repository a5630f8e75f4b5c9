"""Runs each integer operation of the IR at each width, on registers with dirty upper bits and on constants."""
import itertools
import unittest

from harness import LEVELS, ScratchTest, runner

MACHINES = [("x86_64", "x86-64"), ("x86_64", "x86-64-v3"), ("aarch64", "armv8-a")]
INPUTS = [0, 1, -1, 5, 0x7F, 0x1234_5678_8000_8080, -0x0123_4567_0000_0003, 0xFFFFF, 0x100000]
CONSTANTS = [1, -1, 3, 7, 11, 45, -7, 0x100, 0xFFFFF, 0x100001, 0x12345, 0x1234_5678_9ABC]


def signed(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


# Each takes the operands as signed, the operands as unsigned, and the width. None stands for an undefined result.
OPERATIONS = {
    "add": lambda a, b, ua, ub, bits: a + b,
    "sub": lambda a, b, ua, ub, bits: a - b,
    "mul": lambda a, b, ua, ub, bits: a * b,
    "and": lambda a, b, ua, ub, bits: a & b,
    "xor": lambda a, b, ua, ub, bits: a ^ b,
    "sdiv": lambda a, b, ua, ub, bits: quotient(a, b) if b not in (0, -1) else None,
    "srem": lambda a, b, ua, ub, bits: a - quotient(a, b) * b if b not in (0, -1) else None,
    "udiv": lambda a, b, ua, ub, bits: ua // ub if ub else None,
    "urem": lambda a, b, ua, ub, bits: ua % ub if ub else None,
    "shl": lambda a, b, ua, ub, bits: a << ub if ub < bits else None,
    "lshr": lambda a, b, ua, ub, bits: ua >> ub if ub < bits else None,
    "ashr": lambda a, b, ua, ub, bits: a >> ub if ub < bits else None,
    "smulhigh": lambda a, b, ua, ub, bits: a * b >> bits,
    "umulhigh": lambda a, b, ua, ub, bits: ua * ub >> bits,
    "smin": lambda a, b, ua, ub, bits: min(a, b),
    "umax": lambda a, b, ua, ub, bits: max(ua, ub),
    "umin of a sum": lambda a, b, ua, ub, bits: min(ua, (ua + ub) % 2**bits),
    "umin of two sums": lambda a, b, ua, ub, bits: min((ua + 5) % 2**bits, (ua + ub) % 2**bits),
    "icmp eq": lambda a, b, ua, ub, bits: a == b,
    "icmp lt": lambda a, b, ua, ub, bits: a < b,
    "icmp gt": lambda a, b, ua, ub, bits: a > b,
    "icmp ule": lambda a, b, ua, ub, bits: ua <= ub,
    "icmp uge": lambda a, b, ua, ub, bits: ua >= ub,
}

MAIN = """#include <stdio.h>
long {declarations};
static long (*const functions[])(long, long) = {{{names}}};
int main(void) {{
  int index; long a, b;
  while (scanf("%d %ld %ld", &index, &a, &b) == 3) printf("%ld\\n", functions[index](a, b));
}}
"""


def function(name, operation, bits, constant):
    """It narrows its two arguments, or the first and a constant, and gives the result zero-extended."""
    narrow = "%{0} = trunc i{1} %{0}64" if bits < 64 else "%{0} = add i64 %{0}64, 0"
    compares = operation.startswith("icmp")
    right = "%b" if constant is None else f"i{bits} {signed(constant, bits)}"
    lines = [narrow.format("a", bits), narrow.format("b", bits)]
    if operation.startswith("umin of"):
        lines += [f"%sum = add i{bits} %a, {right}", f"%other = add i{bits} %a, 5"]
        lines += [f"%r = umin i{bits} {'%other' if 'two' in operation else '%a'}, %sum"]
    else:
        lines += [f"%r = {operation} i{1 if compares else bits} %a, {right}"]
    lines += ["%wide = zext i64 %r", "return %wide"] if compares or bits < 64 else ["return %r"]
    return f"function i64 @{name}(i64 %a64, i64 %b64) {{\nb0:\n" + "\n".join(lines) + "\n}\n"


class Integers(ScratchTest):
    def test_every_operation_at_every_width(self):
        cases = list(itertools.product(OPERATIONS, (8, 16, 32, 64), [None, *CONSTANTS]))
        calls = []
        for index, (operation, bits, constant) in enumerate(cases):
            for a, b in itertools.product(INPUTS, INPUTS if constant is None else [constant]):
                result = OPERATIONS[operation](signed(a, bits), signed(b, bits), a % 2**bits, b % 2**bits, bits)
                if result is not None:
                    calls.append((index, a, b, signed(result % 2**bits, 64)))
        names = [f"f{index}" for index in range(len(cases))]
        self.write("cases.ir", "".join(function(name, *case) for name, case in zip(names, cases)))
        declarations = ", ".join(f"{name}(long, long)" for name in names)
        self.write("main.c", MAIN.format(declarations=declarations, names=", ".join(names)))

        stdin = "".join(f"{index} {a} {b}\n" for index, a, b, _ in calls)
        for (target, march), level in itertools.product(MACHINES, LEVELS):
            with self.subTest(march=march, level=level):
                self.sinter(f"--target={target}", f"-march={march}", level, "--verify-each", "cases.ir", "main.c")
                results = self.command(*runner(target), "./a.out", stdin=stdin).stdout.split()
                self.assertEqual(len(results), len(calls))
                wrong = [(cases[call[0]], call, got) for call, got in zip(calls, results) if int(got) != call[3]]
                self.assertEqual(wrong[:5], [])


if __name__ == "__main__":
    unittest.main()
