"""Makes C programs of many small loops over elements of every width, for the vectoriser.

Each loop is a function that is called through a volatile pointer, with several lengths, on arrays that may overlap.
"""
import random

INTEGERS = ["signed char", "unsigned char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
            "unsigned long"]
FLOATS = ["float", "double"]
LOOPS = 40
PRELUDE = """#include <math.h>
#include <stdio.h>
#define N 640
static unsigned long state = 1;
static unsigned long next(void) {
  state = state * 6364136223846793005UL + 1442695040888963407UL;
  static const unsigned long edges[] = {0, 1, 127, 128, 255, 256, 32767, 32768, 65535, -1UL, -128UL, 1UL << 31};
  return state >> 61 ? state >> 11 ^ state << 29 : edges[(state >> 40) % 12];
}
__attribute__((noinline)) static unsigned long hash(const void* bytes, unsigned long count) {
  unsigned long sum = 0;
  while (count--) sum = sum * 31 + ((const unsigned char*)bytes)[count];
  return sum;
}
__attribute__((noinline)) static void fill_bytes(void* bytes, int size) {
  for (int i = 0; i < N; i++) {
    unsigned long value = next();
    for (int byte = 0; byte < size; byte++) ((unsigned char*)bytes)[i * size + byte] = value >> 8 * byte;
  }
}"""


class Kernel:
    def __init__(self, rng: random.Random, number: int) -> None:
        self.rng = rng
        self.name = f"f{number}"
        palette = rng.sample(INTEGERS, 2) + rng.sample(INTEGERS[:5], 1) + rng.sample(FLOATS, 1) * (rng.random() < 0.25)
        self.types = {array: rng.choice(palette) for array in ("out", "a", "b")}
        self.fields = rng.choice([1] * 6 + [2, 3, 4])
        self.is_global = rng.random() < 0.35

    def read(self) -> str:
        array = self.rng.choice(["a", "a", "b", "b", "out"])
        offset = self.rng.randrange(self.fields) if self.fields > 1 else self.rng.choice([0] * 8 + [1])
        element = f"{array}[{self.fields} * i + {offset}]"
        if self.types[array] not in FLOATS:
            return element
        if array == "out":
            return "k"
        function = self.rng.choice(["", "", "floor", "ceil", "trunc", "fabs"])
        return f"(int){function}({element} * {self.rng.choice(['3', '0.25', '1.5f'])})"

    def constant(self) -> str:
        return str(self.rng.choice([1, 2, 3, 7, 15, 100, 127, 128, 255, 256, 1000, 32767, 65535, -1, -128, 70000]))

    def condition(self, depth: int) -> str:
        test = f"{self.value(depth)} {self.rng.choice(['<', '<=', '>', '>=', '==', '!='])} {self.value(depth)}"
        if self.rng.random() < 0.2:
            return f"({test}) {self.rng.choice(['&&', '||', '&'])} ({self.condition(0)})"
        return test

    def value(self, depth: int) -> str:
        rng = self.rng
        if depth == 0:
            return rng.choice([self.read] * 8 + [self.constant, self.constant, lambda: "k", lambda: "i"])()
        x, y = self.value(depth - 1), self.value(rng.randrange(depth))
        count = rng.choice([1, 1, 2, 4, 7, 8, 9, 15, 16, 24])
        return "(" + rng.choice([
            f"{x} + {y}", f"{x} + {y}", f"{x} - {y}", f"{x} * {y}", f"{x} & {y}", f"{x} | {y}", f"{x} ^ {y}", f"~{x}",
            f"{x} >> {count}", f"{x} >> {count}", f"{x} * (1 << {count})", f"(unsigned){x} >> ({y} & 15)",
            f"{x} < {y} ? {x} : {y}", f"{x} > {y} ? {x} : {y}", f"(short){x} < 0 ? -(short){x} : (short){x}",
            f"{x} / {count + 1}",
            f"({rng.choice(INTEGERS)}){x}", self.condition(0), f"{self.condition(0)} ? {x} : {y}"]) + ")"

    def statements(self) -> str:
        rng, depth = self.rng, self.rng.choice([1, 2, 2, 3])
        every_field = " + ".join(f"(long)a[{self.fields} * i + {field}]" for field in range(self.fields))
        stores = " ".join(f"out[{self.fields} * i + {field}] = {self.value(depth)};" for field in range(self.fields))
        if self.fields > 1:
            fields = [f"{self.fields} * i + {field}" for field in range(self.fields)]
            loads = " ".join(f"__auto_type v{n} = a[{field}];" for n, field in enumerate(fields))
            mixed = " ".join(f"out[{field}] = (int)v{rng.randrange(self.fields)} + {n};"
                             for n, field in enumerate(fields))
            operator = rng.choice(["+", "*", "-"])
            alike = " ".join(f"out[{field}] {operator}= (int)a[{field}] + k;" for field in fields)
            return rng.choice([stores, alike, f"{loads} {mixed}", f"{loads} {mixed}",
                               f"out[i] = ({every_field}) >> 1;"])
        term = self.value(depth)
        return rng.choice([
            stores, stores, stores, f"if ({self.condition(1)}) {{ {stores} }} else out[i] = {self.value(1)};",
            f"s {rng.choice('++^|&')}= {term};", f"if ({term} > s) s = {term};", f"s += {term}; {stores}",
            f"if ({self.condition(1)}) s++;", f"if ({self.condition(1)}) return i;",
            f"if (a[i] == b[i + 1]) return -i; if ({self.condition(0)}) break;"])

    def text(self) -> tuple[str, str]:
        """The function, and the code that calls it."""
        rng, name, types = self.rng, self.name, self.types
        arrays = " ".join(f"static {kind} {name}_{array}[N];" for array, kind in types.items())
        parameters = "".join(f"{kind}* {array}, " for array, kind in types.items())
        names = "".join(f"{array} = {name}_{array}; " for array in types) * self.is_global
        counter = rng.choice(["int", "int", "long"])
        head = rng.choice([f"for ({counter} i = 0; i < n; i++)"] * 3 + [f"for ({counter} i = n - 1; i >= 0; i--)"])
        function = (f"{arrays}\nstatic long {name}({parameters}int n, int k) {{\n"
                    f"  {names}{rng.choice(INTEGERS)} s = 1;\n  {head} {{ {self.statements()} }}\n  return s;\n}}\n"
                    f"__typeof__({name})* volatile call_{name} = {name};")
        calls = [f"for (int i = 0; i < N; i++) {name}_{array}[i] = (short)next() / 8.0;" if kind in FLOATS else
                 f"fill_bytes({name}_{array}, sizeof({kind}));" for array, kind in types.items()]
        for length in (0, rng.randrange(16), rng.randrange(16, 64), rng.randrange(64, 140)):
            overlaps = types["a"] == types["out"] not in FLOATS and rng.random() < 0.4
            source = f"{name}_out + {rng.choice([0, 1, 39, 40, 41, 72])}" if overlaps else f"{name}_a"
            calls.append(f'printf("{name} %ld", call_{name}({name}_out + 40, {source}, {name}_b, {length}, '
                         f'{self.constant()})); printf(" %lu\\n", hash({name}_out, sizeof {name}_out));')
        return function, "\n".join(calls)


def generate_lanes(seed: int) -> str:
    rng = random.Random(seed)
    functions, calls = zip(*(Kernel(rng, number).text() for number in range(LOOPS)))
    return "\n".join([PRELUDE, *functions, "int main(void) {", *calls, "}", ""])
