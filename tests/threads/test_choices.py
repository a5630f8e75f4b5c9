"""Which loops --threads takes, and what --remarks says of the others."""
import unittest

from harness import ScratchTest

PRELUDE = """int a[999][999], b[999][999], flat[999999], work[999], last;
extern _Thread_local int own[]; volatile int port; _Atomic int count;
int puts(const char*);
static int ways(int n) { return n < 2 ? 1 : ways(n - 1) + ways(n - 2); }
static int gcd(int x, int y) { return y ? gcd(y, x % y) * gcd(y / 2, 3) : x; }
__attribute__((noinline)) static int peek(int i) { return a[i][0]; }
#define FOR(i, start) for (int i = start; i < n; i++)
"""
PARALLEL = "runs in parallel when it has enough work\n"
CHECKED = "and a check finds its iterations independent"
DEPENDENT = "iterations may depend on each other"

# The body of the outer loop, and what is said of it.
LOOPS = [
    ("FOR(j, 0) a[i][j] = b[j][i];", PARALLEL),
    ("FOR(j, 0) a[i][j] = a[i - 1][j];", DEPENDENT),
    ("FOR(j, i) a[i][j] = a[j][i] = b[i][j];", PARALLEL),
    ("FOR(j, 0) a[i][j] = a[j][i] + 1;", DEPENDENT),
    ("for (int j = 0; j < 500; j++) flat[500 * i + j] += j;", PARALLEL),
    ("FOR(j, 0) p[i * w + j] = q[i * w + j];", CHECKED),
    ("FOR(j, 0) a[i][j] = a[i][w] + a[w][j];", CHECKED),
    ("FOR(j, 0) p[q[j]] = i;", DEPENDENT),
    ("FOR(j, 0) sum += a[i][j];", PARALLEL),
    ("FOR(j, 0) sum = sum * 3 + a[i][j];", "each iteration needs a value from the one before"),
    ("FOR(j, 0) real += a[i][j];", "its order must be kept"),
    ("sum = 0; FOR(j, 0) sum = sum * 3 + a[i][j]; b[i][0] = sum;", PARALLEL),
    ("int t[999]; FOR(j, 0) t[j] = a[i][j]; FOR(j, 0) a[i][j] = t[b[i][j]];", PARALLEL),
    ("FOR(j, 0) work[j] = a[i][j]; FOR(j, 1) a[i][j] = work[j - 1];", PARALLEL),
    ("FOR(j, 1) work[j] = a[i][j]; FOR(j, 1) a[i][j] = work[j - 1] + work[j + 1];", DEPENDENT),
    ("flat[i] = gcd(i, w);", PARALLEL),
    ("sum = (sum + gcd(i, w)) % 1009;", PARALLEL),
    ("sum = (sum + (flat[i] = gcd(i, w) & 255)) % 1009;", PARALLEL),
    ("sum = (sum + (flat[i] = gcd(i, w))) % 1009;", "might overflow or turn negative"),
    ("sum = (sum + gcd(i, w)) % 2000000011;", "might overflow or turn negative"),
    ("sum = (sum * 3 + gcd(i, w)) % 1009;", "needs a value from the one before"),
    ("flat[i] = ways(i);", "remembers its results"),
    ("FOR(j, 0) a[i][j] = peek(j);", "may read what it writes"),
    ('FOR(j, 0) a[i][j] = puts("");', "input or output"),
    ("FOR(j, 0) a[i][j] = port;", "volatile or atomic"),
    ("FOR(j, 0) a[i][j] = count;", "volatile or atomic"),
    ("FOR(j, 0) a[i][j] = own[j];", "thread-local"),
    ("FOR(j, 0) if (!a[i][j]) return i;", "more than one way out"),
]


class Choices(ScratchTest):
    def remarks(self, body, *flags):
        source = (f"{PRELUDE}int main(int n, char** words) {{\nint sum = 0, w = **words, *p = (int*)words[1], "
                  f"*q = (int*)words[2]; float real = 0;\n#line 99\nfor (int i = 1; i < n; i++) {{\n{body}\n}}\n"
                  "return sum + real + a[w][w] + b[w][w] + flat[w] + work[w]; }")
        said = self.sinter("-O2", "-w", "-S", "-fwhole-program", "--remarks", "--verify-each", *flags,
                           self.write("loop.c", source)).stderr
        return "".join(line for line in said.splitlines(keepends=True) if ":99:" in line)

    def test_each_loop_gets_its_remark(self):
        for body, remark in LOOPS:
            with self.subTest(body=body):
                self.assertIn(remark, self.remarks(body, "--threads=2"))

    def test_one_thread_is_the_default(self):
        self.assertNotIn("parallel", self.remarks(LOOPS[0][0]))
        self.assertNotIn("__sinter", self.read("loop.s"))

    def test_a_small_loop_is_left_alone(self):
        self.assertIn("too little work", self.remarks("a[0][i] = i;", "--threads=2"))
        self.assertIn(PARALLEL, self.remarks("a[0][i] = i;", "--threads=2", "--thread-threshold=0"))

    def test_tensor_expressions_and_products_are_taken(self):
        source = self.write("t.sy", """tensor int a[400][400], b[400][400], c[400][400];
            int main() { a[1][2] = getint(); b = a * 2 + 1;
                         c = a @ b; return c[1][2]; }""")
        said = self.sinter("-O2", "-S", "--threads=2", "--remarks", source).stderr
        for line in (2, 3):
            self.assertRegex(said, f"t.sy:{line}:.*runs in parallel")

    def test_a_bad_count_and_llvm_output_are_refused(self):
        self.refuse("--threads=-1", "--threads=-1", "x.sy")
        self.remarks(LOOPS[0][0])
        self.refuse("cannot carry the runtime", "-O2", "--threads=2", "--emit=llvm", "loop.c")


if __name__ == "__main__":
    unittest.main()
