"""Programs that reach the corners of the back end: distances, sizes, names, unwinding and a shortage of registers."""
import unittest

from harness import LEVELS, ROOT, TARGETS, ScratchTest, runner

# Shrink-wrapped, with the framed blocks laid out after a frameless return.
THROWN_THROUGH = """
void thrower(long value);
long middle(long a, long b, double c) {
  char room[100000];
  if (a == 0) return b;
  room[b] = 1;
  thrower(a + room[1]);
  thrower(b * 3);
  return a + b + c;
}
"""
CATCHER = """
#include <cstdio>
extern "C" long middle(long, long, double);
extern "C" void thrower(long value) { throw value; }
int main(int count, char**) {
  long a = count * 3, b = count * 5, c = count * 7;
  double d = count * 1.5;
  asm volatile("" : "+r"(a), "+r"(b), "+r"(c));
  try {
    middle(41, 1, 2);
  } catch (long value) {
    std::printf("%ld %ld %ld %ld %.1f\\n", value, a, b, c, d);
  }
}
"""


class WholePrograms(ScratchTest):
    def expect(self, source, output, targets=TARGETS):
        self.write("program.c", "#include <stdio.h>\n" + source)
        for target in targets:
            for level in LEVELS:
                with self.subTest(target=target, level=level):
                    done = self.sinter(f"--target={target}", level, "--verify-each", "--run", "program.c")
                    self.assertEqual(done.stdout, output)

    def test_a_bit_test_branches_over_more_than_its_reach(self):
        body = "".join(f"v = {number % 50 + 1};" for number in range(6000))
        self.expect(f"""volatile int v;
            void f(int x) {{ do {{ if (x & 4) {{ {body} }} x--; }} while (x >= 0); }}
            int main(void) {{ f(v + 3); printf("%d ", v); f(v + 4); printf("%d", v); }}""", "0 50", ["aarch64"])
        self.assertIn("relax-branches.far", self.sinter("--target=aarch64", "-O2", "-S", "--stats", "program.c").stderr)

    def test_large_frames_with_stack_arguments(self):
        for size in (250, 4100, 40000, 70001, 5000000):
            self.expect(f"""
                long f(long a, long b, long c, long d, long e, long g, long h, long i, long j, long k) {{
                  volatile char bytes[{size}]; volatile long words[{size} / 64];
                  bytes[0] = a; bytes[{size} - 1] = b; words[{size} / 64 - 1] = j;
                  printf("%ld ", k);
                  return bytes[0] + bytes[{size} - 1] + words[{size} / 64 - 1];
                }}
                int main(void) {{ printf("%ld", f(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)); }}""", "10 12")

    def test_a_switch_checks_its_range_only_for_a_default_that_can_run(self):
        cases = "".join(f"case {number}: v = {number}; v = 0; break;" for number in range(3, 9))
        for default, checks in (("__builtin_unreachable();", 0), ("return 1;", 1)):
            self.expect(f"""volatile int v = 4;
                int f(int x) {{ switch (x) {{ {cases} default: {default} }} return 7; }}
                int main(void) {{ int (*volatile call)(int) = f; printf("%d", call(v)); }}""", "7")
            code = self.sinter("--target=x86_64", "-O2", "--stop-after=isel", "-o", "-", "program.c").stdout
            self.assertEqual((code.count("jump-table"), code.count("cmp.")), (1, checks), code)

    def test_symbols_named_like_registers(self):
        self.expect("""int x0 = 1, rax = 2, sp = 3, v0[2] = {4, 5}, *w1 = &rax, lsl;
            int rip(int xzr) { return xzr + x0; }
            int x1(void) { return rip(sp) + v0[lsl + 1] + *w1; }
            int (*st)(void) = x1;
            int main(void) { printf("%d %d", x1(), st()); }""", "11 11")

    def test_a_sparse_sysy_array_takes_no_room(self):
        self.write("program.sy", """int big[50000000] = {7};
            int main() { big[getint()] = 2; putint(big[0] + big[1] + big[49999999]); return 0; }""")
        self.assertEqual(self.sinter("--run", "program.sy", stdin="1").stdout, "9")
        self.sinter("-c", "program.sy")
        self.assertLess((self.folder / "program.o").stat().st_size, 100000)

    def test_a_sparse_c_variable_needs_no_constructor(self):
        self.expect("""int big[500000] = {7, [499999] = 9}; struct { char pad[2000000]; int *p; } s = {.p = big};
            int main(void) { printf("%d %d %d", *s.p, big[1], big[499999]); }""", "7 0 9")
        self.assertNotIn("init_array", self.sinter("-S", "-o", "-", "program.c").stdout)

    def test_globals_of_nearly_two_gibibytes(self):
        self.expect("""char a[1000000000], b[1000000000]; int small;
            int main(void) { a[999999999] = 1; b[999999999] = 2; small = 3;
                             printf("%d", a[999999999] + b[999999996 + small]); }""", "3")

    def test_an_exception_unwinds_through_our_frames(self):
        self.write("middle.c", THROWN_THROUGH)
        self.write("catcher.cpp", CATCHER)
        for target in TARGETS:
            self.command(f"{target}-linux-gnu-g++", "-O2", "-c", "catcher.cpp")
            for level in LEVELS:
                with self.subTest(target=target, level=level):
                    self.sinter(f"--target={target}", level, "-c", "middle.c")
                    self.command(f"{target}-linux-gnu-g++", "catcher.o", "middle.o", "-o", "program")
                    self.assertEqual(self.command(*runner(target), "./program").stdout, "42 3 5 7 1.5\n")

    def test_a_vectorised_division_needs_no_later_pass(self):
        self.write("divide.sy", """int a[64];
            int main() { int n = getarray(a), i = 0; while (i < 64) { a[i] = a[i] / 7 + a[i] % 4; i = i + 1; }
                         putarray(n, a); return 0; }""")
        for target in TARGETS:
            flags = [f"--target={target}", "-O2", "--disable-pass=expand-division", "--verify-each", "--stats"]
            ran = self.sinter(*flags, "--run", "divide.sy", stdin="3 71 -15 6")
            self.assertEqual(ran.stdout, "3: 13 -5 2\n")
            self.assertIn("vectorize.loop", ran.stderr)

    def test_programs_work_with_few_registers(self):
        for limit in (5, 8):
            self.sinter("--test", "--verify-each", f"--register-limit={limit}", ROOT / "tests/programs")


if __name__ == "__main__":
    unittest.main()
