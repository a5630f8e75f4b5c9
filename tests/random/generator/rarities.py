"""Shapes for systems.py that reach what the other generators never do."""
import random

from .lanes import INTEGERS


def wide_nest(rng: random.Random) -> tuple[str, str]:
    """Rows long enough to be worth tiling. Only a few of the calls run it."""
    kind, first = rng.choice(["int", "unsigned", "long"]), rng.choice(["1", "1", "(a & 3) + 1"])
    work = rng.choice(["to@[i][j] = from@[j][i] + i;", "to@[i][j] += from@[j][i] * to@[i - 1][j];",
                       "to@[i][j] = from@[j][i] - to@[i - 1][j + 1];", "to@[i][j] = to@[i][j - 1] ^ from@[j][i];"])
    return (f"{kind} to@[9][300], from@[300][300];",
            "if (b != 7) return 0; for (int i = 0; i < 300; i++) scramble(from@[i], 64, a + i);"
            " int n = 170 + (a & 127); for (int i = 1, rows = 2 + (b + a & 7); i < rows; i++)"
            f" for (int j = {first}; j < n; j++) {work} return hash(to@, sizeof to@);")


def closed_forms(rng: random.Random) -> tuple[str, str]:
    modulus = rng.choice([7, 1000, 998244353, 1073741825])
    start = rng.choice(["int r = a & 3;", "int r = a & 3;", "int r = a % 5;", "long r = a;"])
    step = rng.choice([f"r = (r + step) % {modulus};"] * 3 + ["r /= 2;", "r >>= 3;", "r *= 4;"])
    return "", (f"{start} int step = a >> 2 & {rng.choice([255, 2 ** 30 - 1, 2 ** 31 - 1])}, n = b & 127;"
                f" for (int i = 0; i < n; i++) {step} return r;")


def mutual_recursion(rng: random.Random) -> tuple[str, str]:
    names = [f"step{n}_@" for n in range(rng.randint(2, 4))]
    hint = rng.choice(["", "inline"])
    declarations = " ".join(f"static {hint} long {name}(int, long);" for name in names)
    bodies = " ".join(
        f"static {hint} long {name}(int n, long s) {{ if (n <= 0) return s; {rng.choice(['', 's += note(n);'])}"
        f" return {rng.choice(['', 'n + ', '3 * '])}{after}(n - 1, s * 5 + {len(after)}); }}"
        for name, after in zip(names, names[1:] + names[:1]))
    return declarations + bodies, f"return {rng.choice(names)}(a & 15, b);"


def aligned_argument(rng: random.Random) -> tuple[str, str]:
    padding = rng.randrange(9)
    parameters = "".join(f"long p{n}, " for n in range(padding))
    return (f"struct A@ {{ _Alignas({rng.choice([16, 32, 64])}) long x;"
            f" {rng.choice(INTEGERS)} y[{rng.choice([1, 9])}]; }};"
            f"\n__attribute__((noinline)) long take@({parameters}struct A@ s, int last)"
            " { return s.x * 3 + s.y[0] + last + (uintptr_t)&s % _Alignof(struct A@); }",
            f"struct A@ s = {{a, {{b}}}}; return take@({'a, ' * padding}s, b) + note(a);")


def wide_numbers(rng: random.Random) -> tuple[str, str]:
    """Every value is exact in each format, so that the targets agree."""
    kind = rng.choice(["float", "double", "long double"])
    uses = ["(float)(x < y ? x : y)", "(unsigned long)(x * x)", "(__int128)(x * y)", "(long double)(float)y * 4",
            "__real__(z * w)", "__imag__(z * ~w - y)", "z == w", "__real__(a & 1 ? z : -w)", "(__int128)x * 1.0L"]
    return (f"volatile {kind} held@; {kind} _Complex turn@({kind} _Complex z) {{ return z * 1.0fi; }}",
            f"held@ = a % 500; {kind} x = held@, y = b % 300;"
            f" {kind} _Complex z = __builtin_complex(x, y), w = turn@(z); "
            + " ".join(f"note({use});" for use in rng.sample(uses, 4)) + " return x;")


def real_assembly(rng: random.Random) -> tuple[str, str]:
    """The same sum on each target."""
    amount = rng.choice([1, 17, 31])
    forms = {"__x86_64__": [('add %q1, %q0', '"+r"(a) : "r"(b)'), ('add %1, %0', '"+a"(a) : "m"(b)')],
             "__aarch64__": [('add %x0, %x0, %x1', '"+r"(a) : "r"(b)'),
                             (r'ldr x9, %1\nadd %0, %0, x9', '"+r"(a) : "m"(b) : "x9"')],
             "__riscv": [('add %0, %0, %z1', '"+r"(a) : "rJ"(b)'),
                         (r'ld t1, %1\nadd %0, %0, t1', '"+r"(a) : "m"(b) : "t1"')]}
    constants = {"__x86_64__": "add %1, %0", "__aarch64__": "add %0, %0, %1", "__riscv": "addi %0, %0, %1"}
    macros = ""
    for target, choices in forms.items():
        text, operands = rng.choice(choices)
        macros += (f'#ifdef {target}\n#define ADD@ __asm__("{text}" : {operands});'
                   f' __asm__("{constants[target]}" : "+r"(a) : "I"({amount}))\n#endif\n')
    return macros, "long kept = a * b; ADD@; return a + kept + note(b);"


def neighbours_in_a_large_buffer(rng: random.Random) -> tuple[str, str]:
    """Subscripts up to INT_MAX, through a pointer that stands for the start of 2 GiB."""
    reads = " + ".join(f"{n + 2} * p[start + (length - {rng.randint(1, 6)})]" for n in range(rng.randint(1, 3)))
    return (f"{rng.choice(INTEGERS[:4])} end@[16], *volatile base@;",
            "scramble(end@, sizeof end@, a); base@ = (void*)((uintptr_t)(end@ + 16) - (sizeof *end@ << 31));"
            " __auto_type p = base@; volatile int half = 1 << 30; int start = half, length = half - (b & 7);"
            f" return {reads};")


RARE_SHAPES = [wide_nest, closed_forms, mutual_recursion, aligned_argument, wide_numbers, real_assembly,
               neighbours_in_a_large_buffer]
