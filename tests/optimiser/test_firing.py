"""Pairs of small C functions: a transformation must take the first and leave the second."""
import re
import unittest

from harness import ScratchTest

BYTES = "unsigned char *restrict o, unsigned char *a, unsigned char *b, int n"
EACH = "for (int i = 0; i < n; i++)"
CASES = " ".join(f"case {n}: g({n});" for n in (0, 1, 2, 4, 5, 6, 7))
CHECK = "int g(int); void check(int x) { g(g(g(x) * x + 1) * x + g(x / 3) * x + g(x / 5)); }"

# The statistic, what it fires on, and what it must not fire on.
STATISTICS = [
    ("vectorize.mixed-widths", f"void f({BYTES}) {{ {EACH} o[i] = (a[i] + b[i]) >> 1; }}",
     f"void f({BYTES}) {{ {EACH} o[i] = a[i] - b[i]; }}"),
    ("vectorize.mixed-widths", f"void f(double *restrict o, float *a, int n) {{ {EACH} o[i] = a[i] * 0.1; }}",
     f"void f(float *restrict o, long *a, int n) {{ {EACH} o[i] = a[i]; }}"),
    ("vectorize.mirrored", "void f(short *p, int n) { for (int i = n - 1; i >= 0; i--) p[i] >>= 1; }",
     f"void f({BYTES}) {{ {EACH} o[i] = a[n - i]; }}"),
    ("vectorize.search", f"int t[999]; int f(int n, int x) {{ {EACH} if (t[i] == x) return i; return -1; }}",
     f"int f(int *t, int n, int x) {{ {EACH} if (t[i] == x) return i; return -1; }}"),
    ("vectorize.search", f"char t[999]; int f(int n) {{ {EACH} if (!t[i]) return i; return -1; }}",
     f"char t[999]; int f(int n) {{ {EACH} {{ if (!t[i]) return i; t[i] = 1; }} return -1; }}"),
    ("vectorize.fields-alike", f"void f(int *p, int n) {{ {EACH} {{ p[2 * i] *= 3; p[2 * i + 1] *= 3; }} }}",
     f"void f(int *p, int n) {{ {EACH} {{ p[2 * i] *= 3; p[2 * i + 1] *= 5; }} }}"),
    ("vectorize.overlap-check", f"void f(int **c, int **b, int k, int n) {{ {EACH} c[k][i] += b[k][i]; }}",
     f"void f(int **c, int **b, int k, int n) {{ {EACH} c[k][i] += b[i][k]; }}"),
    ("vectorize-block.phis",
     f"float f(float x, float y, float z, int n) {{ {EACH} {{ x = x / 3 + 1; y = y / 3 + 2; z = z / 3 + 3; }}"
     " return x * y * z; }",
     f"float f(float x, float y, float z, int n) {{ {EACH} {{ x = x / 3 + 1; y = y / 3 + x; z = z / 3 + y; }}"
     " return x * y * z; }"),
    ("vectorize-block.group", "void f(int *restrict o, int *a) { o[0] += a[1]; o[1] += a[0]; o[2] += a[3]; "
     "o[3] += a[2]; }", "void f(int *o, int *a) { o[0] += a[1]; o[1] += a[0]; o[2] += a[3]; o[3] += a[2]; }"),
    ("split-range.crossing", f"void f(int *d, int r, int k, int n) {{ {EACH} d[r + i] += d[r + k]; }}",
     f"void f(int *d, int r, int k, int n) {{ {EACH} d[r + i] += d[2 * k]; }}"),
    ("switch-table.bit-test", "void g(void); void f(int x) { switch (x) { case 1: case 9: case 20: case 63: g(); } }",
     "void g(void); void f(int x) { switch (x) { case 1: case 9: case 20: case 65: g(); } }"),
    ("partial-redundancy.load", "void f(int *s, char **p) { do s[1] = s[1] * 3 + *p[s[1] & 7]; while (s[1] < 99); }",
     "void g(void); void f(int *s) { do { s[1] = s[1] * 3; g(); } while (s[2]); }"),
    ("count-loop.top-test", "void f(short *o, char *p, char *end) { while (p < end) *o++ = *p++ * 3; }",
     "void f(short *o, char *p, char *end) { while (p < end) o[*p++] = 3; }"),
    ("inline.small", f"{CHECK} void f(int x) {{ check(x); check(-x); }}",
     f"{CHECK} void f(int x) {{ if (g(0) && g(1) && g(2) && g(3)) {{ check(x); check(-x); }} g(4); }}"),
    ("rotate.loop", "void f(int *p) { while (*p) *p++ = 1; }", "int g(int); void f(void) { while (g(1)) g(2); }"),
    ("loop-align.aligned", "void f(long *p) { while (*p) p = (long *)*p; *p = 1; }",
     "long *g(long *); void f(long *p) { while (*p) p = g(p); *p = 1; }"),
]

# The target, a pattern of assembly, what gives it, and what must not.
INSTRUCTIONS = [
    ("x86_64", r"call\s+sqrt", "double f(double x) { return __builtin_sqrt(x) + 1; }",
     "double f(double x, double y) { return __builtin_sqrt(x * x + y * y) + 1; }"),
    ("aarch64", r"fsqrt\s+s0", "float f(float x) { return __builtin_sqrt(x * x); }",
     "float f(double x) { return __builtin_sqrt(x * x); }"),
    ("riscv64", r"floor", "double f(double x) { return __builtin_floor(x); }",
     "double f(void) { return __builtin_floor(2.5); }"),
    ("x86_64", r"strlen", 'char s[] = "abc"; long f(void) { return __builtin_strlen(s); }',
     'const char s[] = "abc"; long f(void) { return __builtin_strlen(s + 1); }'),
    ("x86_64", r"memcmp", "int f(char *a, char *b) { return __builtin_memcmp(a, b, 7) < 0; }",
     "int f(char *a, char *b) { return __builtin_memcmp(a, b, 7) == 0; }"),
    *((target, "rol|ror", "unsigned f(unsigned x, int n) { return x << (n & 31) | x >> (-n & 31); }",
       "unsigned f(unsigned x, int n) { return x << (n & 31) | x >> (-n & 15); }") for target in ("x86_64", "aarch64")),
    ("x86_64", "bzhi", "int f(int x, int n) { return x & ((1 << n) - 1); }",
     "int f(int x, int n) { return x & ((2 << n) - 1); }"),
    ("aarch64", "bic", "int f(int x, int n) { return x & ((1 << n) - 1); }",
     "int f(int x, int n) { return x & ((2 << n) - 1); }"),
    ("aarch64", "bic.*asr", "int f(int x) { return x > 0 ? x : 0; }", "int f(int x) { return x > 1 ? x : 1; }"),
    ("aarch64", "neg", "long f(int *p, long n) { return p[-n] + (-n ^ 5); }",
     "int f(int *p, long n) { return p[-n]; }"),
    ("aarch64", r"lsl #?2\]", "int f(int *p, int *q, long n) { long i = 0; while (i < n && p[i] != q[i]) i++; "
     "return i; }", "void f(int *p, long n) { for (long i = 0; i < n && *p; i++) p[3 * i] = 1; }"),
    ("x86_64", "imul", "int f(int x) { return x * 35 * 7; }", "int f(int x, int y) { return x * 33 ^ y * 127; }"),
    ("x86_64", "movzbl", "long f(long x) { return x & 255; }", "long f(long x) { return x & 511; }"),
    ("x86_64", "cmov", "void f(volatile int *p) { for (int i = 0; *p; i = (i + 3) % 11) *p = i; }",
     "void f(volatile int *p) { for (int i = 0; *p; i = (i + 3) % 1001) *p = i; }"),
    ("x86_64", "testb", "_Bool g(void); void f(int *p) { if (g()) *p = 1; }",
     "short g(void); void f(int *p) { if (g()) *p = 1; }"),
    ("x86_64", "testb", "int f(int x, int y) { return x & 64 ? y : 7; }",
     "int f(int x, int y) { return x & 128 ? y : 7; }"),
    ("x86_64", "cmp", f"int g(int); void f(int x) {{ switch (x & 15) {{ {CASES} }} }}",
     f"int g(int); void f(int x) {{ switch (x & 7) {{ {CASES} }} }}"),
    ("x86_64", "#APP|nop", 'int f(int x) { __asm__("nop" : "+r"(x)); return x; }',
     'int f(int x) { __asm__("" : "+r"(x)); return x; }'),
    ("x86_64", "remember_state", "int g(int); int f(int x) { if (g(x)) return x; return g(x + 1) * x; }",
     "int g(int); int f(int x) { return g(x) * x; }"),
    ("x86_64", r"addb", "void f(char *p) { *p += 3; }", "void f(char *p, char *q) { int x = *p; *q = 0; *p = x + 3; }"),
    ("x86_64", r"cmpb", "int f(unsigned char *p) { return *p > 200; }",
     "int f(unsigned char *p, signed char *q) { return *p == *q; }"),
    ("x86_64", r"imul", "long f(unsigned long a, unsigned long b) { return ((__uint128_t)a * b >> 64) ^ a * ~b; }",
     "long f(unsigned long a, unsigned long b) { __uint128_t p = (__uint128_t)a * b; return p >> 64 ^ p; }"),
    ("x86_64", r"cmpl", "int f(unsigned x) { return (long)x < 4000000000L; }",
     "int f(unsigned x, long y) { return x < y; }"),
    ("aarch64", "umaddl", "long f(unsigned long x, long s) { return (x >> 32) * (x & 0xffffffff) + s; }",
     "long f(unsigned long x, long s) { return (x >> 31) * (x & 0xffffffff) + s; }"),
    ("aarch64", "ldp", "long f(long *p, long *q) { return (p[0] / q[5]) * p[1]; }",
     "long f(long *p, long *q) { *q = p[0]; return p[1]; }"),
    ("x86_64", r"call\s+\*|call\s+add|jmp\s+(\*|add)", "int f(int (*g)(int)) { return g(1) + g(2); }",
     "static int add(int x) { return x + 1; } static inline __attribute__((always_inline)) int twice(int (*g)(int), "
     "int x) { return g(g(x)); } int f(int x) { return twice(add, x); }"),
]


class Firing(ScratchTest):
    def compile(self, source, target):
        return self.sinter("-O2", "-S", "--stats", "--verify-each", f"--target={target}", "-xc", "-", "-o", "-",
                           stdin=source)

    def test_statistics(self):
        for name, fires, stays in STATISTICS:
            with self.subTest(name=name, source=fires):
                self.assertIn(f" {name}\n", self.compile(fires, "x86_64").stderr)
                self.assertNotIn(f" {name}\n", self.compile(stays, "x86_64").stderr)

    def test_instructions(self):
        for target, pattern, has, lacks in INSTRUCTIONS:
            with self.subTest(pattern=pattern, source=has):
                self.assertRegex(self.compile(has, target).stdout, pattern)
                self.assertIsNone(re.search(pattern, self.compile(lacks, target).stdout))

    def test_a_root_of_a_negative_number_sets_errno(self):
        source = self.write("root.c", """#include <errno.h>
            #include <math.h>
            volatile double x = -1;
            int main(void) { errno = 0; return isnan(sqrt(x)) + 2 * (errno == EDOM); }""")
        self.sinter("-O2", "--run", source, status=3)
        self.sinter("-O2", "-fno-math-errno", "--run", source, status=1)


if __name__ == "__main__":
    unittest.main()
