"""Real gdb sessions through --gdb, on both targets."""
import re
import unittest

from harness import LEVELS, TARGETS, ScratchTest

PROGRAM = """\
int printf(const char*, ...);
struct Point { int x; double y; struct Point* next; };
typedef struct Point Point;
int table[2][3] = {{1, 2, 3}, {4, 5, 6}};
volatile int input = 7;
int (*volatile through)(int*, Point*, int);
int leaf(int* numbers, Point* where, int n) {
  printf("%d\\n", numbers[n] + where->x);
  return n + table[1][input % 3];
}
static int inlined(int* numbers, Point* where, int depth) {
  int extra = input;
  return through(numbers, where, depth) + extra + depth;
}
int wrapped(int n) {
  if (n < 0) return 0;
  int numbers[3] = {10, 20, 30};
  Point point = {n, 2.5};
  float half = n / 2.0f;
  int result = inlined(numbers, &point, n - 6);
  printf("%d\\n", result);
  printf("%f\\n", half);
  return result + n;
}
int (*volatile start)(int) = wrapped;
int main(int argc, char** argv) {
  through = leaf;
  start(-argc);
  return start(input) - 21;
}
"""

SYSY = """\
const int N = 3;
float scale = 1.5;
int sum(int a[][2], int n) {
  int total = 0;
  while (n > 0) {
    n = n - 1;
    int item = a[n][1];
    putint(item);
    total = total + item;
  }
  return total;
}
int main() {
  int grid[N][2] = {{1, 2}, {3, 4}, {5, 6}};
  scale = scale + getint();
  putfloat(scale);
  return sum(grid, N + getint()) + getarray(grid[0]) - 12;
}
"""


class Gdb(ScratchTest):
    def sessions(self, name, commands, *flags, levels=LEVELS):
        """What gdb says to the commands, for each target and level. `go` starts the program."""
        for target in TARGETS:
            for level in levels:
                script = "define go\npython gdb.execute('continue' if gdb.selected_inferior().pid else 'run')\n"
                self.write("commands", script + "end\nset width 0\n" + commands.replace("; ", "\n") + "\n")
                done = self.sinter("--gdb", f"--target={target}", level, name, *flags, stdin="source commands\n")
                yield f"{target} {level}", done.stdout + done.stderr

    def assertShows(self, said, *patterns):
        """The patterns must match in this order."""
        rest = said
        for pattern in patterns:
            found = re.search(pattern, rest, re.MULTILINE)
            self.assertTrue(found, f"no {pattern!r} in its place in:\n{said}")
            rest = rest[found.end():]

    def test_backtrace_through_inlined_and_shrink_wrapped_frames(self):
        self.write("p.c", PROGRAM)
        for target in TARGETS:
            statistics = self.sinter("-O2", "-g", "-S", "--stats", f"--target={target}", "p.c").stderr
            self.assertRegex(statistics, r"(?s)inline\..*shrink-wrap\.moved")
        commands = "break p.c:8; go; bt; p *where; p numbers[1]; up; p extra; up; p numbers; p point; p half; " \
                   "p table; whatis point; delete; continue"
        for name, said in self.sessions("p.c", commands):
            with self.subTest(name):
                self.assertShows(said, r"^#0  leaf \(numbers=0x\w+, where=0x\w+, n=1\) at p.c:8",
                                 r"^#1 .* inlined \(.*depth=1\) at p.c:13", r"^#2 .*wrapped \(n=7\) at p.c:20",
                                 r"^#3 .* main \(.*\) at p.c:29", r"= \{x = 7, y = 2.5, next = 0x0\}", "= 20$", "= 7$",
                                 r"= \{10, 20, 30\}", r"= \{x = 7, y = 2.5, next = 0x0\}", "= 3.5$",
                                 r"= \{\{1, 2, 3\}, \{4, 5, 6\}\}", "type = struct Point", "exited normally")

    def test_stepping_and_the_path_without_a_frame(self):
        self.write("p.c", PROGRAM)
        commands = "break wrapped; go; bt; delete; break p.c:21; continue; p result; next; next; delete; continue"
        for name, said in self.sessions("p.c", commands, "--", "one", "two"):
            with self.subTest(name):
                self.assertShows(said, r"^#0  wrapped \(n=-3\)", r"^#1 .* main \(.*\) at p.c:28", r"^21\t", "= 14$",
                                 r"^22\t", r"^23\t")

    def test_sysy(self):
        self.write("p.sy", SYSY)
        commands = "break p.sy:8; go; p item; p N; p scale; continue; p item; p total; up; p grid; kill"
        for name, said in self.sessions("p.sy", commands):
            with self.subTest(name):
                shown = "= 1.5$" if "-O0" in name else "= (1.5|<optimized out>)$"
                self.assertShows(said, "= 6$", "= 3$", shown, "= 4$", "= 6$", r"= \{\{1, 2\}, \{3, 4\}, \{5, 6\}\}")
        self.assertEqual(self.files(), ["commands", "p.sy"])

    def test_step_enters_and_finish_leaves(self):
        self.write("p.sy", SYSY)
        for name, said in self.sessions("p.sy", "break p.sy:17; go; step; bt; finish; kill", levels=["-O0"]):
            with self.subTest(name):
                self.assertShows(said, r"^#0  sum \(a=0x\w+, n=3\)", r"^#1 .* main \(\) at p.sy:17",
                                 r"returned is \$1 = 12")

    def test_memory_that_lags_behind_is_not_shown(self):
        self.write("p.c", "int kept, lagging, putchar(int);\nvolatile int input = 65;\nint main(void) {\n"
                          "  kept = 1; lagging = 1;\n  input = input + 1;\n  lagging = 2;\n  return 0;\n}\n")
        for name, said in self.sessions("p.c", "break p.c:5; go; p kept; p lagging; kill", levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"\$1 = 1$", r"\$2 = <optimized out>")

    def test_no_stop_in_an_arm_that_is_not_taken(self):
        self.write("p.c", """volatile int input = 3, output;
            int main(void) {
              int i = 0;
              while (i < input) {
                if (input == 9) {
                  i = i + 1;
                  continue;
                }
                output = i;
                i = i + 1;
              }
              return 0;
            }""")
        for name, said in self.sessions("p.c", "break p.c:6; go; info line *$pc", levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"Breakpoint 1, main")
                self.assertNotIn("p.c:6\n", said)

    def test_no_stop_in_a_filling_loop_that_never_runs(self):
        self.write("p.c", """volatile int input;
            int table[1000];
            int main(void) {
              int n = input;
              for (int i = 0; i < n; i++)
                table[i] = 0;
              return table[input];
            }""")
        for name, said in self.sessions("p.c", "break p.c:6; go", levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"Breakpoint 1, main .*p.c:7$")

    def test_a_regrouped_sum_does_not_stop_before_an_earlier_write(self):
        self.write("p.c", """volatile int input = 3;
            int written;
            int main(void) {
              int a = input, b = input, c = input;
              int sum = a + 5 + b + c;
              written = 9;
              return sum + 7 - input;
            }""")
        for name, said in self.sessions("p.c", "break p.c:7; go; p written; kill", levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"\$1 = 9$")

    def test_the_first_instruction_shows_no_later_value_of_a_parameter(self):
        self.write("p.c", """volatile int input = 3;
            int putchar(int);
            __attribute__((noipa)) int f(int x) {
              x = 65;
              return putchar(x) - x;
            }
            int main(void) { return f(input); }""")
        for name, said in self.sessions("p.c", "break *f; go; p x; kill", levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"\$1 = (3|<optimized out>)$")

    def test_promoted_globals_and_accumulators_are_not_shown(self):
        self.write("p.c", """int sum, (*volatile call)(int);
            volatile int input = 3;
            int product(int n) {
              if (n < 2) return input;
              int rest = product(n - 1);
              return rest * n;
            }
            int main(void) {
              call = product;
              for (int i = 1; i < input; i++)
                sum = sum * 3 + i;
              return call(4);
            }""")
        commands = "break p.c:11; go; continue; p sum; delete; break p.c:4; continue; p rest; kill"
        for name, said in self.sessions("p.c", commands, levels=["-O2"]):
            with self.subTest(name):
                self.assertShows(said, r"\$1 = (1|<optimized out>)$", r"\$2 = <optimized out>")

    def test_the_stub_gets_a_private_socket_and_no_port(self):
        self.write("p.sy", SYSY)
        said = "".join(self.sinter("--gdb", "-v", f"--target={target}", "p.sy").stderr for target in TARGETS)
        self.assertRegex(said, rf"qemu-\w+ -g {re.escape(str(self.temporary))}/")


if __name__ == "__main__":
    unittest.main()
