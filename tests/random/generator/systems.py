"""Makes C programs of two files, in the manner of libraries and system code.

Each shape gives the body of `long f(long a, long b)`, and perhaps declarations before it, in which `@` stands for a
number of its own. The functions are called on values from the ends of every type, from their own file or the other.
"""
import random
from collections.abc import Callable

from .lanes import INTEGERS
from .rarities import RARE_SHAPES

FUNCTIONS = 24
PRELUDE = """#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
extern unsigned long seen;
long note(long value);
long hash(const void* bytes, long count);
void scramble(void* bytes, long count, long seed);"""
SUPPORT = """unsigned long seen;
long note(long value) { seen = seen * 33 + value; return seen >> 7 & 3; }
long hash(const void* bytes, long count) {
  unsigned long sum = 0;
  while (count--) sum = sum * 31 + ((const unsigned char*)bytes)[count];
  return sum;
}
void scramble(void* bytes, long count, long seed) {
  for (long i = 0; i < count; i++) ((unsigned char*)bytes)[i] = (seed = seed * 69069 + 77) >> 17;
}"""
MAIN = """int main(void) {
  static const long edges[] = {0, 1, 2, 3, 7, 19, 35, 70, 127, 255, 256, 65535, -1, -2, -129, 1000000007, 2147483647,
                               -2147483648, -1000000007, 4294967295, 0x123456789abcdef, INT64_MAX, INT64_MIN};
  enum { count = sizeof edges / sizeof *edges };
  for (int i = 0; i < count; i++) {
    for (int j = i % 3; j < count; j += 3) {
      long a = edges[i], b = edges[j];
      CALLS
    }
    printf("%lx\\n", seen);
  }
}"""

Shape = Callable[[random.Random], tuple[str, str]]


def member_loop(rng: random.Random) -> tuple[str, str]:
    """The bound and the array are members, which the loop's own stores sometimes do overwrite."""
    kind, count = rng.choice(INTEGERS[:6]), rng.choice(["int", "long", "unsigned long"])
    head = rng.choice([f"for ({count} i = 0; i < v->n; i++)", f"for ({count} i = 0; i < v->n && i < 200; i++)",
                       f"for ({count} i = v->n; i-- > 0;)", f"for ({count} i = 0, n = v->n; i != n; i++)"])
    work = rng.choice(["v->d[i] = 0;", "v->d[i] &= v->k;", "s += v->d[i]; v->d[i] &= k;", "v->d[i] &= v->from[i];"])
    return (f"struct V@ {{ {kind} *d, *from; {kind} room[130]; {count} n; {kind} k; {kind} more[130]; }};\n"
            f"__attribute__((noinline)) long run@(struct V@* v, int k) {{ long s = 0; {head} {{ {work} }} return s; }}",
            f"struct V@ v; {kind} from[130]; scramble(&v, sizeof v, a); scramble(from, sizeof from, b);"
            " v.n = b & 127; v.d = v.room + (a & 127); v.from = from; if (v.n == 0) v.d = 0; long s = run@(&v, b);"
            " v.d = v.from = 0; return s + hash(&v, sizeof v);")


def bytes_of_a_word(rng: random.Random) -> tuple[str, str]:
    """Reads of two widths at one address, which the stores may reach."""
    return ("__attribute__((noinline)) void run@(unsigned char* out, const unsigned char* in, int n) {"
            f" for (int i = 0; i < n; i++) {{ {rng.choice(INTEGERS[3:7])} wide; int first = *in;"
            " memcpy(&wide, in, sizeof wide); out[i] = first + (wide >> 8) + i; } }",
            "unsigned char room[200]; scramble(room, 200, b); run@(room + 8 + (a & 3), room + 8, b & 127);"
            " return hash(room, 200);")


def bit_fields(rng: random.Random) -> tuple[str, str]:
    widths = [rng.choice([1, 1, 1, 2, 3, 9]) for _ in range(7)]
    fields = " ".join(f"{rng.choice(['unsigned', 'unsigned', 'int'])} f{n} : {w};" for n, w in enumerate(widths))

    def test(depth: int) -> str:
        if depth == 0:
            return rng.choice(["", "!"]) + f"p->f{rng.randrange(7)}" + rng.choice(["", "", " == 1", " > 1"])
        return f"({test(depth - 1)} {rng.choice(['&&', '||'])} {test(rng.randrange(depth))})"

    return (f"struct B@ {{ {fields} }} b@;",
            f"struct B@* p = &b@; scramble(p, sizeof *p, a + b); _Bool first = {test(2)}; int second = {test(1)};"
            f" if ({test(1)}) {{ first = !first; p->f1 = b; }} if (first) note(second); return !second + 2 * first;")


def number_habits(rng: random.Random) -> tuple[str, str]:
    kind = rng.choice(INTEGERS)
    small, shift = rng.choice([3, 6, 7, 10, 24, 100, 1001]), rng.randrange(1, 14)
    modulus, limit = rng.choice([1000000007, 998244353, 715827883, 715827882, 1073741823, 1073741825]), 2 ** shift - 1
    ring, mask = rng.choice([small, modulus]), rng.choice([limit, 2 ** 30 - 1, 2 ** 31 - 1, -1])
    terms = [f"x % {small} == 0", f"x % {small} != 0", f"((int)a % {modulus} + {modulus}) % {modulus}",
             f"({{ int r = (int)b % {modulus}; r < 0 ? r + {modulus} : r; }})", f"x * {limit}", f"x * {limit + 2}",
             f"((unsigned)a > {limit} ? ((int)a < 0 ? 0 : {limit}) : (int)a)", "(x > 0 ? x : 0)",
             f"(unsigned)a + {small}u < (unsigned)a", f"(x >> {shift} & {small}) != 0", "x > (short)b - 1",
             f"(unsigned char)((x & {limit}) + (b | {limit + 1}))", f"(short)((signed char)a * b >> {shift})",
             f"({{ int r = a & 3; for (int i = 0; i < (b & 255); i++) r = (r + (int)(x & {mask})) % {ring}; r; }})",
             "x & (1 << (b & 15)) - 1", "__builtin_popcountl(a) + __builtin_clz(b | 1) + __builtin_ctzl(a | 1L << 62)",
             "__builtin_add_overflow(x, b, &x)", "__builtin_mul_overflow(a, x, &a)", "__builtin_bswap64(a)",
             f"(long)((__int128)a * b / {small} >> {5 * shift})", "(long)((unsigned __int128)a << 64 >> (b & 127))"]
    return "", f"{kind} x = a; " + " ".join(f"note({term});" for term in rng.sample(terms, 5)) + " return x;"


def tree_descent(rng: random.Random) -> tuple[str, str]:
    fields = rng.sample(["struct N@* left;", "struct N@* right;", f"{rng.choice(INTEGERS)} key;"], 3)
    return (f"struct N@ {{ {' '.join(fields)} }} pool@[256], *root@; int used@;",
            "struct N@ *n = root@, **link = &root@; __typeof__(n->key) key = a ^ b; long depth = 0;"
            " for (; n && n->key != key; depth++) n = key < n->key ? n->left : n->right; if (n) return depth;"
            " while (*link) link = key < (*link)->key ? &(*link)->left : &(*link)->right;"
            " *link = &pool@[used@++]; (*link)->key = key; return -depth;")


def scanner(rng: random.Random) -> tuple[str, str]:
    text = "".join(rng.choice(["a", "z", "Q", "7", " ", "_", "\\\\x", "{"]) for _ in range(40))
    step = rng.choice(["for (; *p && *p != '{'; p++) if (*p == '\\\\') p++;", "while (n-- && *p) p++;",
                       "while (*p >= 'a' && *p <= 'z' || *p == '_') p++;", "do ++n; while (*p++ > ' ');"])
    return f'char text@[] = "{text}";', f"char* p = text@ + (a & 31); int n = b & 15; {step} return p - text@ + 64 * n;"


def escaping_address(rng: random.Random) -> tuple[str, str]:
    """An object that is reached only through an integer."""
    place = rng.choice(["int cells[4] = {1, 2, 3, 4};", "static int cells[4];", "int* cells = calloc(4, sizeof(int));"])
    hide, find = rng.choice([("(uintptr_t)cells", "token@"), ("(uintptr_t)cells ^ 85", "token@ ^ 85"),
                             ("(uintptr_t)(cells + 1) | 1", "(token@ & ~3ul) - 4")])
    return (f"static uintptr_t token@; {rng.choice(['', '__attribute__((noinline))'])} static void poke@(long v) "
            f"{{ ((int*)({find}))[v & 3] += v; }}",
            f"{place} token@ = {hide}; long s = 0;"
            " for (int i = 0; i < (b & 7); i++) { cells[i & 3] ^= i; poke@(a + i); s = s * 3 + cells[1]; }"
            " return s + cells[2];")


def wrapping_subscript(rng: random.Random) -> tuple[str, str]:
    loop = rng.choice([
        "unsigned char at = a; for (int i = 0; i < n; i++) t@[at++] += i;",
        "for (int i = 0; i < n; i++) t@[(unsigned char)(i + a)] = t@[i] + 1;",
        "for (unsigned i = -5u, k = 0; k < n; i++, k++) t@[i + 5] += t@[(i + 6) & 255];",
        "for (int i = 2147483600, k = 0; k < n; i++, k++) t@[i - 2147483600] ^= k;",
        "for (int i = 0; i < n; i++) t@[i * 65536 * 65536 + i] -= b;",
        "for (signed char i = a; n-- > 0; i++) t@[i + 128] += n;",
        "for (int i = 35791300; i < 35791300 + 2 * n; i++) t@[i & 255] += i * 60 / 60 + i * 60 % 60;",
        "int s = 0; for (int i = 0; i < n * 40; i++) s += i * 1000000 / 1000000; t@[0] = s;"])
    return f"{rng.choice(INTEGERS)} t@[256];", f"int n = b & 127; {loop} return hash(t@, sizeof t@);"


def error_exits(rng: random.Random) -> tuple[str, str]:
    checks = " ".join(f"if ({rng.choice(['note(a) == 1', '!note(b)', 'a == 7', '__builtin_expect(b < -5, 0)'])})"
                      f" {{ last@ = {n}; {rng.choice(['return a + b;', 'return -1;', 'goto out;'])} }} check@(a++);"
                      for n in range(rng.randint(3, 9)))
    return ("int last@; static void check@(long v) { if (v == 12345) abort(); if (v & 1) note(v / 3); }",
            f"{checks} b *= 3; out: return b + last@;")


def floating(rng: random.Random) -> tuple[str, str]:
    kind, whole = rng.choice(["float", "double", "long double"]), rng.choice(INTEGERS)
    terms = ["x * y - x", "x / (y * y + 1)", "x < y ? x : y", "-x", "x == y ? 2 : x != 0", "x >= y ? y + 1 : 0.25",
             "fabs(x)", "copysign(x, y)", "sqrt(fabs(y))", "!isnan(x / y) + !signbit(y)", "floor(x) + trunc(y)"]
    uses = " ".join(f"z = {term}; note(z * 16); note(({whole})fmod(fabs(z), 100));" for term in rng.sample(terms, 3))
    return "", (f"{kind} x = ({whole})a % 4096 / ({kind})8, y = (short)b, z; {uses}"
                f" return ({kind})(unsigned long)(a & 0xFF00000000000000) > 1e18;")


def calls(rng: random.Random) -> tuple[str, str]:
    """Structs by value, through `...` too."""
    kinds = [rng.choice([*INTEGERS, "float", "double", "double"]) for _ in range(rng.choice([1, 2, 2, 3, 4, 9]))]
    fields = " ".join(f"{kind} f{n};" for n, kind in enumerate(kinds))
    values = ", ".join(f"(a + {n} * b) & 63" for n in range(len(kinds)))
    return (f"struct S@ {{ {fields} }};\n{rng.choice(['', 'static', '__attribute__((noinline))'])} struct S@"
            " turn@(struct S@ s) { s.f0 += 1; return s; }\nlong sum@(int n, ...) { va_list list; va_start(list, n);"
            " long t = 0; while (n--) { t += va_arg(list, long); t += va_arg(list, double);"
            f" t += va_arg(list, struct S@).f{len(kinds) - 1}; }} va_end(list); return t; }}",
            f"struct S@ s = {{{values}}}; return sum@(b & 3, 1L, 2.0, s, 3L, 4.0, turn@(s), 5L, 6.0, turn@(turn@(s)));")


def frames(rng: random.Random) -> tuple[str, str]:
    room = rng.choice(["char room[n];", "char* room = __builtin_alloca(n);", "_Alignas(64) char room[70];",
                       "char room[70000];", "char room[300] = {1};"])
    return ("static jmp_buf back@; __attribute__((noinline)) static void leave@(int n) { if (n) longjmp(back@, n); }",
            rng.choice([f"int n = (a & 63) + 1; {room} scramble(room, n, b); memmove(room, room + n / 2, n / 2);"
                        " return hash(room, n);",
                        "volatile long s = a; long kept = b * 3; if (setjmp(back@)) return s + kept; s += b;"
                        " leave@(a & 1); return s;"]))


def shared_state(rng: random.Random) -> tuple[str, str]:
    kind, order = rng.choice(INTEGERS), rng.choice(["__ATOMIC_RELAXED", "__ATOMIC_SEQ_CST"])
    steps = [f"__atomic_fetch_{rng.choice(['add', 'sub', 'and', 'or', 'xor', 'nand'])}(&v@, a, {order})",
             f"__atomic_exchange_n(&v@, b, {order})", f"__atomic_compare_exchange_n(&v@, &old, a, 0, {order}, {order})",
             f"(__atomic_store_n(&v@, b, {order}), 0)", f"__atomic_load_n(&v@, {order})", "v@ += b",
             "(__atomic_thread_fence(__ATOMIC_SEQ_CST), 0)", f"*(volatile {kind}*)&v@", "(__builtin_prefetch(&v@), 0)",
             '({ __asm__("" : "+r"(a)); a; })',
             '({ __asm__ volatile("" : "+m"(v@), "+r"(b) : "i"(3) : "memory"); b; })',
             '({ long out; __asm__("/* %0 %1 */" : "=&r"(out) : "0"(a), "r"(b) : "cc"); out; })']
    return (f"{rng.choice(['', 'static', '_Thread_local', 'static _Thread_local'])} {kind} v@;",
            f"{kind} old = b; " + " ".join(f"note({step});" for step in rng.sample(steps, 4)) + " return old + v@;")


def dispatch(rng: random.Random) -> tuple[str, str]:
    cases = " ".join(f"case {n}: s = s * {n + 2} + note(b); {rng.choice(['break;', 'break;', ''])}" for n in range(8))
    return "", rng.choice([
        f"long s = 1; for (int i = 0; i < 5; i++) switch (a >> i & {rng.choice([7, 7, 15])}) {{ {cases} }} return s;",
        "static void* const ways[] = {&&up, &&down, &&end, &&end}; unsigned long left = a; goto *ways[left & 3];"
        " up: b += 3; down: b *= 5; left = left >> 2 | 1ul << 63; goto *ways[left & 3]; end: return b;"])


SHAPES: list[Shape] = [member_loop, member_loop, bytes_of_a_word, bit_fields, number_habits, number_habits,
                       number_habits, tree_descent, scanner, escaping_address, wrapping_subscript, wrapping_subscript,
                       error_exits, floating, calls, frames, shared_state, dispatch, *RARE_SHAPES]


def generate_systems(seed: int) -> str:
    """The text holds both files: compare.py compiles it once more with SECOND_FILE defined."""
    rng = random.Random(seed)
    files: tuple[list[str], list[str]] = [], []
    rng.choice(files).append(SUPPORT)
    for number in range(FUNCTIONS):
        before, body = rng.choice(SHAPES)(rng)
        statements = body.replace("; ", ";\n  ")
        rng.choice(files).append(f"{before}\nlong f@(long a, long b) {{\n  {statements}\n}}".replace("@", str(number)))
    declarations = " ".join(f"long f{number}(long, long);" for number in range(FUNCTIONS))
    main = MAIN.replace("CALLS", " ".join(f"note(f{number}(a, b));" for number in range(FUNCTIONS)))
    return "\n".join([PRELUDE, declarations, "#ifdef SECOND_FILE", *files[1], "#else", *files[0], main, "#endif", ""])
