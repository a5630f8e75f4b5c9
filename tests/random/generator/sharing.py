"""Makes programs of loop nests that threads may share, or that just fail to be independent.

Each nest is a function over flat arrays that its caller may make overlap, and over two global matrices.
"""
import random
from collections.abc import Callable

NESTS = 8
PRELUDE = """int A[40][40], B[40][40], P[4000], Q[4000], scratch[48];
float F[40][40];
int seed = 7, last;
int gcd(int a, int b) { if (b == 0) return a; return gcd(b, a % b); }
int ways(int n) { if (n < 2) return 1; return ways(n - 1) + ways(n - 2); }
int peek(int i) { if (i > 30) return peek(i - 7) + peek(i - 9); return B[i][i]; }
void report(int result) {
  int i = 0;
  while (i < 4000) {
    result = result * 31 + P[i] + Q[i] * 3 + A[i / 100][i % 40] * 5 + B[i / 40 % 40][i % 40] * 7 + scratch[i % 48];
    result = result + A[i / 40 % 40][i % 40] + last;
    seed = (seed * 1103 + 12347) % 1000003;
    if (i % 5 == 0) { P[i] = seed; Q[i + 1] = seed % 97 - 40; A[seed % 40][i % 37] = seed % 1000; }
    if (i % 7 == 0) { B[i % 40][seed % 39] = seed % 500; F[seed % 40][i % 40] = seed % 64 / 8.0; }
    i = i + 1;
  }
  putint(result); putch(32); putfloat(F[3][4] + F[17][9]); putch(10);
}"""


class Nest:
    def __init__(self, rng: random.Random, is_c: bool) -> None:
        self.rng = rng
        self.is_c = is_c
        self.slip = rng.choice([0, 0, 0.1, 0.3])

    def loop(self, name: str, start: str, end: str, body: str, is_plain: bool = False) -> str:
        """Visits some or all of the values from `start` up to `end`, in either direction."""
        step = 1 if is_plain else self.rng.choice([1] * 6 + [-1, -1, 2, -3])
        kind = self.rng.choice(["int", "int", "long"]) if self.is_c else "int"
        test = self.rng.choice([f"{name} < {end}"] * 3 + [f"{name} <= {end} - 1"]) if step > 0 else f"{name} >= {start}"
        first = start if step > 0 else f"{end} - 1"
        return f"{{ {kind} {name} = {first}; while ({test}) {{ {body} {name} = {name} + {step}; }} }}"

    def near(self, counter: str) -> str:
        """The counter, unless this nest slips now and then."""
        if self.rng.random() >= self.slip:
            return counter
        return self.rng.choice([f"({counter} + 1)", f"({counter} - 1)", "k", "i", "j", "3"])

    def element(self, array: str, row: str, column: str) -> str:
        row, column = self.near(row), self.near(column)
        return f"{array}[{row}][{column}]" if array.isupper() else f"{array}[{row} * w + {column}]"

    def columns(self, body: str) -> str:
        start, end = self.rng.choice([("1", "m")] * 4 + [("i", "m"), ("1", "i"), ("i + 1", "n"), ("1", "i + 1")])
        return self.loop("j", start, end, body)

    def arrays(self) -> list[str]:
        return self.rng.choice([["A", "B"], ["B", "A"], ["p", "q"], ["p", "q"], ["p", "A"], ["A", "q"]])

    def rows(self) -> str:
        to, source = self.arrays()
        read = self.element(source, *self.rng.sample(["i", "j"], 2))
        place = self.element(to, *self.rng.choice([("i", "j")] * 4 + [("j", "i")]))
        guard = self.rng.choice(["", "", f"if ({read} > {place}) ", "if (j > k) "])
        return self.columns(f"{guard}{place} = {self.element(to, 'i', 'j')} * 3 + {read};")

    def pivot(self) -> str:
        to = self.arrays()[0]
        path = f"{self.element(to, 'i', 'k')} + {self.element(to, 'k', 'j')}"
        place = self.element(to, "i", "j")
        return self.columns(self.rng.choice([f"if ({path} < {place}) {place} = {path};", f"{place} = {path} + 1;"]))

    def mirror(self) -> str:
        return self.columns(f"{self.element('A', 'i', 'j')} = B[i][j] + i; {self.element('A', 'j', 'i')} = j - i;")

    def gather(self) -> str:
        term = self.element(self.arrays()[0], "i", "j")
        return self.columns(self.rng.choice([
            f"s = s + {term};", f"s = s - {term}; t = t * ({term} * 2 + 1);", f"if ({term} > s) s = {term};",
            f"if ({term} % 3 == 0) t = t + 1;", f"s = s * 3 + {term};", "F[3][4] = F[3][4] + F[i][j] / 4096;",
            f"s = {term}; p[i] = s;", f"last = {term} + i;"]))

    def work_array(self) -> str:
        rng = self.rng
        name = rng.choice(["scratch", "own"])
        declaration = rng.choice(["int own[48];", "int own[48] = {};"]) if name == "own" else ""
        fill = self.loop("j", "0", "m + 2", f"{name}[j] = B[i][j] * i;", is_plain=True)
        if name == "scratch" and rng.random() < self.slip:
            fill = rng.choice([f"if (i != k) {fill}", self.loop("j", "2", "m", "scratch[j] = scratch[j] + i;")])
        use = self.loop("j", "1", "m", f"A[i][j] = {name}[j] + {name}[{rng.choice(['j - 1', 'j + 1', 'm'])}];")
        return f"{{ {declaration} {fill} {use} }}"

    def bands(self) -> str:
        width = self.rng.choice([4, 4, 4, 5])
        inner = self.loop("j", "0", str(width), "P[i * 4 + j] = P[i * 4 + j] * 5 + q[j] + i;")
        blocked = self.loop("j", "i", f"i + {self.rng.choice([1, 1, 2])}", "A[j][k] = A[j][k] * 3 + i;")
        return self.rng.choice([inner, blocked])

    def single(self) -> str:
        call = self.rng.choice(["gcd(i * 6, n + 9)", "ways(i % 9)", "peek(i)", "q[i]", "q[i * 2]", "p[k]", "p[i + w]"])
        scale, modulus = self.rng.choice([1, 1, 9999991]), self.rng.choice([7, 1000000007])
        return self.rng.choice([f"p[{self.near('i')}] = {call} + i;", f"B[i][i] = {call};", f"s = s + {call};",
                                f"s = (s + {call} * {scale}) % {modulus};",
                                f"p[t] = {call}; t = t + 2;", "F[k][i] = F[k][i] / 2 + F[i][k] / 4;"])

    def text(self, name: str) -> str:
        kinds: list[Callable[[], str]] = [self.rows, self.rows, self.pivot, self.mirror, self.gather, self.work_array,
                                          self.bands, self.single]
        body = " ".join(self.rng.choice(kinds)() for _ in range(self.rng.choice([1, 1, 1, 2])))
        if "p[t]" in body:
            body = body.replace("t = t * ", "s = s + ")
        nest = self.loop("i", self.rng.choice(["1", "1", "k + 1"]), "n", body)
        if self.rng.random() < 0.4 and "p[t]" not in body:
            nest = self.loop("k", "1", self.rng.choice(["4", "n"]), nest)
        return (f"int {name}(int p[], int q[], int n, int m, int w, int k) {{\n  int s = 1, t = 1, j = 2;\n"
                f"  {nest}\n  return s * 7 + t;\n}}")

    def call(self, name: str) -> str:
        rng = self.rng
        sizes = [f"{rng.choice([0, 2, 20, 36, 36, rng.randrange(37)])} + seed / 2000000" for _ in range(2)]
        arrays = rng.choice(["P, Q", "P, Q", "P, P"] + ["P + 50, P", "P, P + 41", "P + 1800, P"] * self.is_c)
        width = rng.choice([40, 40, 37, 36, 20, 1, 0])
        return f"  report({name}({arrays}, {sizes[0]}, {sizes[1]}, {width}, {rng.randrange(1, 30)}));"


def generate_nests(seed: int, is_c: bool) -> str:
    rng = random.Random(seed)
    nests = {f"nest{number}": Nest(rng, is_c) for number in range(NESTS)}
    library = ['#include <stdio.h>', '#define putint(n) printf("%d", n)', '#define putch putchar',
               '#define putfloat(x) printf("%a", x)'] * is_c
    functions = [nest.text(name) for name, nest in nests.items()]
    calls = [nest.call(name) for name, nest in nests.items() for _ in range(rng.randint(1, 3))]
    return "\n".join([*library, PRELUDE, *functions, "int main() {", "  report(0);", *calls, "  return 0;", "}", ""])
