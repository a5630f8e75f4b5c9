"""Properties of arithmetic, checked by running programs that compare two routes to each answer.

An operand is opaque when it comes from a volatile variable, so that the processor does the work. It is known late when
it comes through a function, so that the optimiser folds what the front end could not.
"""
import random
import unittest

from harness import TARGETS, ScratchTest, runner

INTEGERS = {"int": (32, True), "unsigned": (32, False), "long": (64, True), "unsigned long": (64, False)}
NARROW = {"signed char": (8, True), "unsigned char": (8, False), "short": (16, True), "unsigned short": (16, False)}
REALS = ["0.0", "-0.0", "1.0", "-1.5", "0.1", "3.0", "1e-45", "1e-310", "16777217.0", "3.4e38", "1e308",
         "(1.0 / 0.0)", "(0.0 / 0.0)"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
HEADER = """\
int printf(const char*, ...);
#define SAME(a, b) ((a) == (b) ? 1.0 / (a) == 1.0 / (b) : (a) != (a) && (b) != (b))
"""


def limits(name: str) -> tuple[int, int]:
    bits, signed = {**INTEGERS, **NARROW}[name]
    return (-(1 << bits - 1), (1 << bits - 1) - 1) if signed else (0, (1 << bits) - 1)


def interesting(rng: random.Random, name: str) -> int:
    """Mostly near zero, a power of two or an end of the range."""
    low, high = limits(name)
    power = 1 << rng.randrange(high.bit_length() + 1)
    near = rng.choice([0, low, high, power, -power, rng.randint(-power, power), rng.randint(low, high)])
    return (near + rng.randint(-2, 2) - low) % (high - low + 1) + low


def literal(name: str, number: int) -> str:
    return f"(({name}){number % (1 << 64)}UL)"


def folding_case(rng: random.Random) -> tuple[str, str, str, str]:
    """A type, two operands, and an expression of `a` and `b` whose value is defined."""
    name = rng.choice([*INTEGERS, *INTEGERS, *NARROW, "float", "double"])
    if name in ("float", "double"):
        if rng.random() < 0.3:
            to = rng.choice([*INTEGERS, *NARROW])
            return name, f"({name}){interesting(rng, to) * 0.999!r}", "0", f"({to})a"
        operator = rng.choice(["+", "-", "*", "/", *COMPARISONS])
        form = rng.choice([f"a {operator} b"] * 4 + ["-a", "!a", "(float)a"])
        return name, f"({name}){rng.choice(REALS)}", f"({name}){rng.choice(REALS)}", form
    left, right = interesting(rng, name), interesting(rng, name)
    operator = rng.choice(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", *COMPARISONS])
    if operator in ("<<", ">>"):
        right %= INTEGERS.get(name, (32,))[0]
    if operator in "/%" and (right == 0 or (left, right) == (limits(name)[0], -1)):
        right = 3
    cast = f"({rng.choice([*INTEGERS, *NARROW, '_Bool', 'float', 'double'])})a"
    form = rng.choice([f"a {operator} b"] * 6 + ["-a", "~a", cast, cast])
    return name, literal(name, left), literal(name, right), form


def folding_program(rng: random.Random) -> str:
    lines = [HEADER]
    for index in range(700):
        name, left, right, form = folding_case(rng)
        lines += [f"#define F{index}(a, b) ({form})",
                  f"static {name} late{index}({name} x) {{ return x; }}",
                  f"void check{index}(void) {{",
                  f"  volatile {name} a = {left}, b = {right};",
                  f"  int early = SAME(F{index}(a, b), F{index}({left}, {right}));",
                  f"  int late = SAME(F{index}(a, b), F{index}(late{index}({left}), late{index}({right})));",
                  f'  if (!early || !late) printf("%s\\n", "{form} with {left}, {right}");',
                  "}"]
    return "\n".join(lines) + f"\nint main(void) {{ {' '.join(f'check{index}();' for index in range(700))} }}\n"


def division_program(rng: random.Random) -> str:
    """Divides by each constant, near its multiples and the ends of the range, and in a loop that can be vectorised."""
    lines = [HEADER]
    calls: list[str] = []
    for name in INTEGERS:
        tag = name.replace(" ", "_")
        low, high = limits(name)
        numbers = [low, low + 1, high, high - 1, 0] + [interesting(rng, name) for _ in range(251)]
        lines.append(f"""
            static const {name} seeds_{tag}[256] = {{{', '.join(literal(name, number) for number in numbers)}}};
            {name} in_{tag}[768], quotient_{tag}[768], remainder_{tag}[768], exact_{tag}[768];
            void check_{tag}(volatile {name} d, void (*divide)(void)) {{
              for (int i = 0; i < 768; i++) in_{tag}[i] = seeds_{tag}[i / 3] - (i % 3 ? seeds_{tag}[i / 3] % d : 0)
                                                          - (i % 3 == 2);
              divide();
              for (int i = 0; i < 768; i++) {{
                {name} n = in_{tag}[i];
                if (quotient_{tag}[i] != n / d || remainder_{tag}[i] != n % d || exact_{tag}[i] != (n % d == 0))
                  printf("{name}: %ld by %ld\\n", (long)n, (long)d);
              }}
            }}""")
        divisors = {*range(1, 26), 641, 1000000007, high, low, *(interesting(rng, name) for _ in range(50))} - {0, -1}
        for divisor in sorted(divisors):
            d = literal(name, divisor)
            lines.append(f"""static void divide{len(calls)}(void) {{ for (int i = 0; i < 768; i++) {{
                quotient_{tag}[i] = in_{tag}[i] / {d}; remainder_{tag}[i] = in_{tag}[i] % {d}; }}
                for (int i = 0; i < 768; i++) exact_{tag}[i] = in_{tag}[i] % {d} == 0; }}""")
            calls.append(f"check_{tag}({d}, divide{len(calls)});")
    return "\n".join(lines) + f"\nint main(void) {{ {' '.join(calls)} }}\n"


class Arithmetic(ScratchTest):
    def finds_no_difference(self, program):
        self.write("property.c", program)
        for target in TARGETS:
            with self.subTest(target=target):
                self.sinter(f"--target={target}", "-O2", "-w", "property.c", "-o", "property")
                self.assertEqual(self.command(*runner(target), "./property").stdout[:1000], "")

    def test_both_folders_agree_with_the_processor(self):
        self.finds_no_difference(folding_program(random.Random(1)))

    def test_division_by_a_constant_agrees_with_the_processor(self):
        self.finds_no_difference(division_program(random.Random(2)))


if __name__ == "__main__":
    unittest.main()
