"""--checked stops at each kind of fault, on both targets and at both levels, and lets the case beside it pass."""
import re
import signal
import unittest

from harness import LEVELS, TARGETS, ScratchTest, runner

# Each program reads which case to run, and a number for it.
SYSY = """\
int global[10], grid[3][4];
int at(int values[], int index) { return values[index]; }
int forward(int rows[][4], int index) { return at(rows[1], index); }
void set(float values[], int index) { values[index] = 1; }
int main() {
  int which = getint(), n = getint();
  int unset[3];
  float reals[2][2];
  unset[0] = 1;
  set(reals[1], 1);
  putch(62);
  if (which == 0) global[n] = 1;
  if (which == 1) n = grid[1][n];
  if (which == 2) n = forward(grid, n);
  if (which == 3) n = unset[n];
  if (which == 4) n = at(unset, n);
  if (which == 5) n = reals[1][n];
  if (which == 6) putint(100 % n);
  if (which == 7) putint((-2147483647 - 1) / n);
  if (which == 8) n = n * 1024.0;
  if (which == 9) getarray(unset);
  if (which == 10) putarray(n, unset);
  return 0;
}
"""
SYSY_CASES = [  # which, a harmless number, a faulty one, its position and message
    (0, 9, 10, "12:25: error: index 10 is outside global[10]"),
    (0, 0, -1, "12:25: error: index -1 is outside global[10]"),
    (1, 3, 4, "13:30: error: index 4 is outside dimension 2 of grid[3][4]"),
    (2, 7, 8, "2:48: error: index 8 is outside the array passed as values, which runs from -4 to 7"),
    (2, -4, -5, "2:48: error: index -5 is outside the array passed as values, which runs from -4 to 7"),
    (3, 0, 1, "15:28: error: unset[1] is read before it is given a value"),
    (4, 0, 2, "2:48: error: values[2] is read before it is given a value"),
    (5, 1, 0, "17:31: error: reals[1][0] is read before it is given a value"),
    (6, -1, 0, "18:30: error: division by zero"),
    (7, 1, -1, "19:44: error: -2147483648 divided by -1 does not fit 'int'"),
    (8, -2097152, 2097152, "20:25: error: 2.14748e+09 does not fit 'int'"),
    (9, "0 3 1 2 3", "0 4 1 2 3 4", "21:28: error: getarray needs 4 elements, but unset has 3"),
    (10, 1, 2, "22:32: error: unset[1] is read before it is given a value"),
]

C = """\
#include <stdio.h>
#include <string.h>
struct packet { char head[4]; char tail[1]; };
int main(void) {
  int which, n, unset[3], filled[3];
  char room[64] = {0};
  struct packet* packet = (struct packet*)room;
  scanf("%d %d", &which, &n);
  memset(filled, 0, sizeof filled);
  unset[0] = 1;
  putchar('>');
  if (which == 0) packet->head[n] = packet->tail[n];
  if (which == 1) printf("%td", &filled[n] - filled);
  if (which == 2) unset[n] += filled[n];
  if (which == 3) printf("%ld", 1L << n);
  if (which == 4) n >>= n;
  if (which == 5) printf("%d", (unsigned char)(n / 2.0));
  if (which == 6) printf("%lu", 5UL / n);
}
"""
C_CASES = [
    (0, 3, 4, "12:31: error: index 4 is outside head[4]"),
    (1, 3, 4, "13:40: error: index 4 is outside filled[3]"),
    (2, 0, 1, "14:24: error: unset[1] is read before it is given a value"),
    (3, 63, 64, "15:36: error: cannot shift 'long' by 64 bits"),
    (4, 31, -1, "16:21: error: cannot shift 'int' by -1 bits"),
    (5, 511, 512, "17:32: error: 256 does not fit 'unsigned char'"),
    (5, -1, -2, "17:32: error: -1 does not fit 'unsigned char'"),
    (6, -1, 0, "18:37: error: division by zero"),
]

TENSORS = """\
const int fixed[2] = {1, 2};
tensor int ones[2][2] = {1, 1, 1, 1};
void clear(int values[], int count) { while (count > 0) { count = count - 1; values[count] = 0; } }
int main() {
  int which = getint(), n = getint();
  tensor int some[2][2][2], result[2][2];
  some[0] = 1;
  putch(62);
  if (which == 0) result = ones / n;
  if (which == 1) result = some[n] + 1;
  if (which == 2) result = ones @ some[n];
  if (which == 3) result[n] = ones[0];
  if (which == 4) result = ones * 1024.0 * n;
  if (which == 5) clear(fixed, n);
  return 0;
}
"""
TENSOR_CASES = [
    (0, 1, 0, "9:33: error: division by zero"),
    (1, 0, 1, "10:32: error: an element of some is read before it is given a value"),
    (1, 0, 2, "10:32: error: index 2 is outside dimension 1 of some[2][2][2]"),
    (2, 0, 1, "11:39: error: an element of some is read before it is given a value"),
    (3, 1, 2, "12:25: error: index 2 is outside dimension 1 of result[2][2]"),
    (4, -2097152, 2097152, "13:42: error: 2.14748e+09 does not fit 'int'"),
    (5, 0, 1, "3:84: error: values is a constant array here, and cannot be changed"),
]

VARIABLE_LENGTH = """\
#include <stdio.h>
int main(void) {
  int which, n;
  scanf("%d %d", &which, &n);
  int grid[which + 2][which + 3];
  putchar('>');
  if (which == 0) grid[n][0] = 1;
  if (which == 1) grid[0][n] = 1;
}
"""
VARIABLE_LENGTH_CASES = [
    (0, 1, 2, "7:23: error: index 2 is outside dimension 1 of grid[][]"),
    (1, 3, 4, "8:26: error: index 4 is outside dimension 2 of grid[][]"),
]

LOOPS = """\
int a[100][50], b[100];
int total(int v[], int n) { int s = 0, i = 0; while (i < n) { s = s + v[i]; i = i + 1; } return s; }
int main() {
  int i = 0;
  while (i < 100) {
    int j = 1;
    while (BOUND) { a[i][j] = a[i][j - 1] + getint() / (j + 1); j = j + 1; }
    b[99 - i] = getint();
    i = i + 1;
  }
  return a[7][7] + total(b, 100);
}
"""


class Checked(ScratchTest):
    def check_cases(self, name, source, cases):
        self.write(name, source)
        for target in TARGETS:
            for level in LEVELS:
                self.sinter(f"--target={target}", level, "--checked", "--verify-each", name, "-o", "program")
                for which, harmless, faulty, message in cases:
                    with self.subTest(target=target, level=level, message=message):
                        self.command(*runner(target), "./program", stdin=f"{which} {harmless}")
                        done = self.command(*runner(target), "./program", stdin=f"{which} {faulty}",
                                            status=-signal.SIGABRT)
                        self.assertEqual(done.stdout, ">")
                        report = done.stderr.splitlines()
                        self.assertEqual(report[0], f"{name}:{message}")
                        self.assertIn(source.splitlines()[int(message.split(":")[0]) - 1], report[1])

    def test_sysy(self):
        self.check_cases("100%s.sy", SYSY, SYSY_CASES)

    def test_c(self):
        self.check_cases("faults.c", C, C_CASES)

    def test_tensors_and_constant_arrays(self):
        self.check_cases("tensors.sy", TENSORS, TENSOR_CASES)

    def test_variable_length_arrays(self):
        self.check_cases("lengths.c", VARIABLE_LENGTH, VARIABLE_LENGTH_CASES)

    def test_only_the_checks_that_may_fail_remain(self):
        for bound, remaining in (("j < 50", 0), ("j < getint()", 1)):
            self.write("loops.sy", LOOPS.replace("BOUND", bound))
            plain, optimised = (self.sinter(level, "--checked", "--emit=ir", "loops.sy").stdout for level in LEVELS)
            self.assertGreater(len(re.findall("call .*@__sinter_fault", plain)), 8)
            self.assertEqual(min(len(re.findall("call .*@__sinter_fault", optimised)), 1), remaining)


if __name__ == "__main__":
    unittest.main()
