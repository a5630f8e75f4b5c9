"""Runs every vector operation of the IR on each instruction set, against the same operation on each lane alone."""
import random
import struct
import unittest

from harness import ScratchTest, runner

ROUNDS = 40
BYTES = 128
FORMATS = {"i8": "b", "i16": "h", "i32": "i", "i64": "q", "f32": "f", "f64": "d"}
INTEGER_PREDICATES = "eq ne lt le gt ge ult ule ugt uge".split()
MIN_MAX = "smin smax umin umax".split()
ARITHMETIC = "add sub and or xor".split()

# For each instruction set: its target, its vector sizes, and what it adds to the operations that all have.
MACHINES = {
    "x86-64": ("x86_64", [16], {"i32": [], "i64": []}),
    "x86-64-v3": ("x86_64", [16, 32], {"i32": ["smulhigh", "by-lane"], "i64": ["icmp", "by-lane", *MIN_MAX]}),
    "armv8-a": ("aarch64", [16], {"i32": ["smulhigh", "by-lane"], "i64": ["icmp", "by-lane", "ashr", "abs", *MIN_MAX]}),
}
COMMON = {"i32": [*ARITHMETIC, *MIN_MAX, "mul", "umulhigh", "shl", "lshr", "ashr", "abs", "icmp"],
          "i64": [*ARITHMETIC, "shl", "lshr"]}

MAIN = """#include <stdio.h>
#include <string.h>
{declarations}
typedef void Function(void *, void *);
static const struct {{ const char *name; Function *vector, *scalar; int data; }} cases[] = {{
{rows}
}};
static unsigned char data[][{rounds}][{size}] = {{{data}}};
int main(void) {{
  for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {{
    int wrong = 0;
    for (int round = 0; round < {rounds}; round++) {{
      unsigned char got[{size}] = {{0}}, wanted[{size}] = {{0}};
      cases[i].vector(data[cases[i].data][round], got);
      cases[i].scalar(data[cases[i].data][round], wanted);
      wrong |= memcmp(got, wanted, {size});
    }}
    if (wrong) puts(cases[i].name);
  }}
  printf("%d cases\\n", (int)(sizeof cases / sizeof *cases));
}}
"""


def size_of(element):
    return struct.calcsize(FORMATS[element])


def sample(element, generator):
    if element[0] == "f":
        values = [0.0, -0.0, 1.5, -2.25, 1000.75, -70000.5, 3.0]
    else:
        top = 1 << (8 * size_of(element) - 1)
        values = [0, 1, -1, 7, -top, top - 1, generator.randrange(-top, top), generator.randrange(-top, top)]
    count = BYTES // size_of(element)
    return struct.pack(f"<{count}{FORMATS[element]}", *generator.choices(values, k=count))


def lane_wise_bodies(element, operations):
    """Each computes %r from %a, %b and %c. T is their type, M a comparison's, and I the integer type of their size."""
    if element[0] == "f":
        yield from (f"%r = {op} T %a, %b" for op in ("fadd", "fsub", "fmul"))
        yield from ("%r = fdiv T %a, 3.0", "%r = fneg T %a", "%r = fabs T %a", "%r = fadd T %a, 1.0")
        for predicate in INTEGER_PREDICATES[:6]:
            for arms in ("%a, %b", "%b, %a", "%c, 0.0", "%c, %a"):
                yield f"%m = fcmp {predicate} M %a, %b\n%r = select T %m, {arms}"
        if element == "f32":
            yield "%i = fptosi I %a\n%r = sitofp T %i"
        return
    for op in operations:
        if op in ("shl", "lshr", "ashr"):
            yield from (f"%r = {op} T %a, {count}" for count in (1, 31))
            yield f"%s = {op} T %a, 5\n%t = xor T %b, %c\n%r = add T %t, %s"
            if "by-lane" in operations:
                yield f"%n = and T %b, 31\n%r = {op} T %a, %n"
        elif op == "abs":
            yield "%r = abs T %a"
        elif op == "icmp":
            for predicate in INTEGER_PREDICATES:
                for right, arms in (("%b", "%c, %a"), ("%b", "0, %c"), ("T 0", "%c, 0"), ("%b", "-1, 0")):
                    yield f"%m = icmp {predicate} M %a, {right}\n%r = select T %m, {arms}"
        elif op != "by-lane":
            yield from (f"%r = {op} T %a, {right}" for right in ("%b", "-1", "65280", "-256", "1717986919"))
    if "smulhigh" in operations:
        yield "%h = smulhigh T %a, -1840700269\n%r = ashr T %h, 3"
        yield "%r = smulhigh T %a, -2147483648"
    if "mul" in operations:
        yield from (f"%p = mul T %a, %b\n%r = {op} T %c, %p" for op in ("add", "sub"))


def load(name, type_name, offset):
    return f"%{name}.at = address %in + {offset}\n%{name} = load {type_name} %{name}.at\n"


def store(name, offset):
    return f"%{name}.to{offset} = address %out + {offset}\nstore %{name}.to{offset}, %{name}\n"


def lane_wise(body, element, lanes, vector_bytes):
    def once(suffix, offset, types):
        text = "".join(load(name, "T", offset + index * vector_bytes) for index, name in enumerate("abc"))
        text += body + "\n" + store("r", offset)
        for letter, type_name in zip("TMI", types):
            text = text.replace(f" {letter} ", f" {type_name} ")
        return text.replace("%", f"%{suffix}").replace(f"%{suffix}in ", "%in ").replace(f"%{suffix}out ", "%out ")

    integer = f"i{element[1:]}"
    scalar = "".join(once(f"l{lane}.", lane * size_of(element), (element, "i1", integer)) for lane in range(lanes))
    return once("", 0, (f"{element}x{lanes}", f"{integer}x{lanes}", f"{integer}x{lanes}")), scalar


def moves(element, sources):
    """Scalar code that makes element N of the output element sources[N] of the input."""
    size = size_of(element)
    return "".join(load(f"e{to}", element, size * source) + store(f"e{to}", size * to)
                   for to, source in enumerate(sources))


def shuffles(element, lanes):
    vector, size, every = f"{element}x{lanes}", size_of(element), range(lanes)
    start = load("v", vector, 0) + load("s", element, size * lanes)
    yield start + f"%r = splat {vector} %s\n" + store("r", 0), moves(element, [lanes] * lanes)
    yield start + f"%r = reverse {vector} %v\n" + store("r", 0), moves(element, reversed(every))
    for lane in every:
        yield start + f"%r = extract {element} %v, {lane}\n" + store("r", 0), moves(element, [lane])
        inserted = [lanes if other == lane else other for other in every]
        yield start + f"%r = insert {vector} %v, %s, {lane}\n" + store("r", 0), moves(element, inserted)
    for count in (2, 3, 4) if size >= 4 else ():
        text = f"%f0 = load-interleaved {vector} %in, {count}\n"
        text += "".join(f"%f{field} = result {vector} %f0, {field}\n" for field in range(1, count))
        text += "".join(store(f"f{field}", field * lanes * size) for field in range(count))
        yield text, moves(element, [lane * count + field for field in range(count) for lane in every])
        text = "".join(load(f"f{field}", vector, field * lanes * size) for field in range(count))
        text += "store-interleaved %out, " + ", ".join(f"%f{field}" for field in range(count)) + "\n"
        yield text, moves(element, [field * lanes + lane for lane in every for field in range(count)])


def reductions(element, lanes, operations):
    for op in sorted(set(operations) & {"add", "mul", "and", "or", "xor", *MIN_MAX}):
        scalar = load("r0", element, 0)
        for lane in range(1, lanes):
            scalar += load(f"e{lane}", element, lane * size_of(element))
            scalar += f"%r{lane} = {op} {element} %r{lane - 1}, %e{lane}\n"
        vector = load("v", f"{element}x{lanes}", 0) + f"%r = reduce {op} {element} %v\n" + store("r", 0)
        yield vector, scalar + store(f"r{lanes - 1}", 0)


def cases(sizes, extras):
    for vector_bytes in sizes:
        for element in FORMATS:
            lanes = vector_bytes // size_of(element)
            operations = COMMON.get(element, []) + extras.get(element, [])
            pairs = [*shuffles(element, lanes), *reductions(element, lanes, operations)]
            pairs += [lane_wise(body, element, lanes, vector_bytes) for body in lane_wise_bodies(element, operations)]
            yield from ((element, vector, scalar) for vector, scalar in pairs)


class Vectors(ScratchTest):
    def check(self, march):
        target, sizes, extras = MACHINES[march]
        listed = list(cases(sizes, extras))
        function = "function void @{}(ptr %in, ptr %out) {{\nb0:\n{}return\n}}\n"
        self.write("vector.ir", "".join(function.format(f"v{n}", case[1]) for n, case in enumerate(listed)))
        self.write("scalar.ir", "".join(function.format(f"s{n}", case[2]) for n, case in enumerate(listed)))
        generator = random.Random(1)
        data = [",".join("{%s}" % ",".join(map(str, sample(element, generator))) for _ in range(ROUNDS))
                for element in FORMATS]
        self.write("main.c", MAIN.format(
            declarations="".join(f"void v{n}(void *, void *), s{n}(void *, void *);\n" for n in range(len(listed))),
            rows="".join(f'{{"{case[1]!r}", v{n}, s{n}, {list(FORMATS).index(case[0])}}},\n'
                         for n, case in enumerate(listed)),
            data=",".join(f"{{{rounds}}}" for rounds in data), rounds=ROUNDS, size=BYTES))

        machine = (f"--target={target}", f"-march={march}")
        self.sinter(*machine, "-c", "main.c", "scalar.ir")
        for flags in (["-O0"], ["-O2"], ["-O2", "--register-limit=5"]):
            with self.subTest(flags=flags):
                self.sinter(*machine, *flags, "--verify-each", "vector.ir", "main.o", "scalar.o", "-o", "program")
                self.assertEqual(self.command(*runner(target), "./program").stdout, f"{len(listed)} cases\n")

    def test_sse2(self):
        self.check("x86-64")

    def test_avx2(self):
        self.check("x86-64-v3")

    def test_neon(self):
        self.check("armv8-a")

    def test_an_operation_that_the_machine_lacks_is_an_error(self):
        body = load("a", "i32x4", 0) + "%r = sdiv i32x4 %a, %a\n" + store("r", 0)
        self.write("divide.ir", f"function void @f(ptr %in, ptr %out) {{\nb0:\n{body}return\n}}\n")
        self.refuse("cannot do this 'sdiv' on i32x4", "--run-pass=isel", "divide.ir")


if __name__ == "__main__":
    unittest.main()
