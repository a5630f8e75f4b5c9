"""RISC-V, which `--test` leaves out unless it is named: whole programs, and what is particular to its code."""
import unittest

from harness import LEVELS, ROOT, ScratchTest

TARGET = "--target=riscv64"

# A function, and how many times its 32-bit values have to be extended.
EXTENSIONS = [
    ("int f(int a, int b) { return a * b + (a ^ b) < 5; }", 0),
    ("long f(int *p, int i) { return p[i + 1]; }", 0),
    ("int f(long a) { return a; }", 1),
    ("int f(long a) { return a >> 40; }", 0),
    ("int f(long a, int b) { return (int)a + b; }", 0),
    ("void f(long a, int *p) { *p = (int)a | 1; }", 0),
    ("int f(long a, int b) { return ((int)a | 1) < b; }", 1),
]

# The upper halves of these differ from what a sign extension would give.
UPPER_HALVES = """
struct One { int value; };
union Both { long wide; struct One one; };
volatile long wide = 0x7FFFFFFF00000005, high = 0x80000000;
__attribute__((noinline)) int is_five(struct One one) { return one.value == 5; }
__attribute__((noinline)) unsigned long widen(unsigned narrow) { return narrow; }
int main(void) {
  union Both both = {wide};
  int sum = 0;
  for (int narrow = wide; narrow < 8; narrow++) sum += narrow;
  switch ((int)wide) { case 1: case 2: return 1; case 3: return 2; case 4: return 3; case 5: break; case 6: return 4; }
  return !(is_five(both.one) && sum == 18 && (int)high < 0 && widen(high) == high && (unsigned)high > (unsigned)wide);
}
"""


class Riscv(ScratchTest):
    def run_at_both_levels(self, source: str) -> None:
        self.write("program.c", source)
        for level in LEVELS:
            self.sinter(TARGET, level, "--verify-each", "--run", "program.c")

    def test_the_programs(self) -> None:
        self.sinter("--test", TARGET, "--verify-each", ROOT / "tests/programs")

    def test_a_word_is_extended_only_where_it_must_be(self) -> None:
        for source, count in EXTENSIONS:
            assembly = self.sinter(TARGET, "-O2", "-S", "-o", "-", "-x", "c", "-", stdin=source).stdout
            self.assertEqual(assembly.count("sext.w"), count, source + assembly)

    def test_ir_with_the_long_double_of_x86_is_refused(self) -> None:
        for parameters, body in ("ptr %p, f80 %x", "store %p, %x"), ("ptr %p", "%x = load volatile f80 %p"):
            self.write("x87.ir", f"function void @f({parameters}) {{\nb0:\n  {body}\n  return\n}}\n")
            for target in TARGET, "--target=aarch64":
                self.refuse("has no f80, which 'f' uses", target, "-S", "x87.ir")

    def test_no_upper_half_shows_through(self) -> None:
        self.run_at_both_levels(UPPER_HALVES)

    def test_a_loop_longer_than_a_jump_reaches(self) -> None:
        body = '__asm__ volatile("' + ".4byte 0x13;" * 270000 + '");'  # Each is an instruction that does nothing.
        self.run_at_both_levels(f"""volatile int rounds;
            int main(void) {{ while (rounds < 3) {{ if (rounds++ & 1) {body} }} return rounds - 3; }}""")

    def test_the_shared_passes_fire(self) -> None:
        for case, statistics in (("golden/sink_fdiv_edge", ["machine-sink."]),
                                 ("golden/licm_fp_const", ["machine-licm."]),
                                 ("golden/postra_sink_arg", ["postra-sink.copy", "shrink-wrap.moved"]),
                                 ("bench/programs/compressor", ["copy-prop.", "peephole."])):
            said = self.sinter(TARGET, "-O2", "-S", "--stats", ROOT / f"tests/{case}.c").stderr
            for statistic in statistics:
                self.assertIn(statistic, said, case)


if __name__ == "__main__":
    unittest.main()
