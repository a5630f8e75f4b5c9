"""Hand-written IR, called by C that gcc compiles. A program passes by returning 0.

Each pair is in the folder `linked`, or is made here from a table. The IR goes through the text form of machine IR too.
"""
import re
import unittest
from collections.abc import Callable, Iterator

from harness import ALL_TARGETS, LEVELS, ROOT, ScratchTest, runner

LINKED = ROOT / "tests/backend/linked"
LONG_DOUBLE = {"x86_64": "f80", "aarch64": "f128", "riscv64": "f128"}
C_TYPES = {"i32": "int", "i64": "long", "f32": "float", "f64": "double"}
PREDICATES = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

Case = tuple[str, str, str]


def function(result: str, name: str, parameters: list[str], *lines: str) -> str:
    """A function of one block, whose parameters are %a, %b and so on."""
    heading = ", ".join(f"{kind} %{chr(ord('a') + index)}" for index, kind in enumerate(parameters))
    return f"function {result} @{name}({heading}) {{\nb0:\n  " + "\n  ".join(lines) + "\n}\n"


def wide_float_cases(target: str) -> Iterator[Case]:
    """Each case is IR, its C declaration, and a C condition on the long doubles x and y."""
    wide = LONG_DOUBLE[target]
    for name, sign in (("fadd", "+"), ("fsub", "-"), ("fmul", "*"), ("fdiv", "/")):
        yield (function(wide, f"do_{name}", [wide, wide], f"%t = {name} {wide} %a, %b", f"%r = {name} {wide} %t, 3.5",
                        "return %r"), f"Wide do_{name}(Wide, Wide)", f"same(do_{name}(x, y), x {sign} y {sign} 3.5)")
    for name, value in (("fneg", "-x"), ("fabs", "signbit(x) ? -x : x")):
        yield (function(wide, f"do_{name}", [wide], f"%r = {name} {wide} %a", "return %r"),
               f"Wide do_{name}(Wide)", f"same(do_{name}(x), {value})")
    for name, sign in PREDICATES.items():
        yield (function(wide, f"pick_{name}", [wide, wide], f"%c = fcmp {name} i1 %a, %b",
                        f"%r = select {wide} %c, %a, %b", "return %r"),
               f"Wide pick_{name}(Wide, Wide)", f"same(pick_{name}(x, y), x {sign} y ? x : y)")
    for narrow in ("f32", "f64"):
        yield (function(wide, f"via_{narrow}", [wide], f"%t = fptrunc {narrow} %a", f"%r = fpext {wide} %t",
                        "return %r"), f"Wide via_{narrow}(Wide)", f"same(via_{narrow}(x), ({C_TYPES[narrow]})x)")
    for integer, letter, low, high in (("i32", "s", "-0x1p31", "0x1p31"), ("i32", "u", "0", "0x1p32"),
                                       ("i64", "s", "-0x1p63", "0x1p63"), ("i64", "u", "0", "0x1p64")):
        name = f"via_{letter}{integer}"
        c_type = "unsigned " * (letter == "u") + C_TYPES[integer]
        yield (function(wide, name, [wide], f"%t = fpto{letter}i {integer} %a", f"%r = {letter}itofp {wide} %t",
                        "return %r"), f"Wide {name}(Wide)", f"!(x >= {low} && x < {high}) || {name}(x) == ({c_type})x")
    if target == "riscv64":
        return  # There the front end turns unnamed floats into integers, and a complex result goes through memory.
    arguments = ", ".join(["i32 1", *[f"{wide} %a"] * 8, "f64 2.0", f"{wide} %b"])
    yield (f"declare {wide} @tenth(i32, ...)\n"
           + function(wide, "relay", [wide, wide], f"%unused = call variadic {wide} @tenth({arguments})",
                      f"%r = call variadic {wide} @tenth({arguments})", "return %r"),
           "Wide relay(Wide, Wide)", "same(relay(x, y), y)")
    yield (f"declare {{{wide}, {wide}}} @pair({wide}, {wide})\n"
           + function(f"{{{wide}, {wide}}}", "swap", [wide, wide],
                      f"%x = call {{{wide}, {wide}}} @pair({wide} %a, {wide} %b)", f"%y = result {wide} %x, 1",
                      "return %y, %x"),
           "_Complex long double swap(Wide, Wide)", "same(__real__ swap(x, y), y) && same(__imag__ swap(x, y), x)")


WIDE_FLOAT_DRIVER = """
#include <math.h>
#include <stdarg.h>
typedef long double Wide;
DECLARATIONS
static int same(Wide a, Wide b) { return (a == b && !signbit(a) == !signbit(b)) || (a != a && b != b); }
_Complex long double pair(Wide a, Wide b) { return __builtin_complex(a, b); }
Wide tenth(int first, ...) {
  va_list list;
  va_start(list, first);
  for (int i = 0; i < 8; i++) va_arg(list, Wide);
  CHECK(va_arg(list, double) == 2);
  return va_arg(list, Wide);
}
int main(void) {
  Wide values[] = {0, -0.0L, 1 / 3.0L, -7.75L, 3e9L, 0x1p63L + 1, 0x1p64L - 1, -0x1p63L, 1e4000L, INFINITY, NAN};
  for (int i = 0; i < 11 * 11; i++) {
    Wide x = values[i / 11], y = values[i % 11];
    CHECKS
  }
}
"""


def integer_cases(_target: str) -> Iterator[Case]:
    """Likewise on the unsigned longs x and y, and the 16 bytes of `memory`."""
    for integer, suffix, swap in (("i32", "", "bswap32"), ("i64", "l", "bswap64")):
        c_type = f"unsigned {C_TYPES[integer]}"
        for name, builtin in (("leading-zeros", f"clz{suffix}"), ("trailing-zeros", f"ctz{suffix}"),
                              ("population-count", f"popcount{suffix}"), ("byte-swap", swap)):
            yield (function(integer, builtin, [integer], f"%r = {name} {integer} %a", "return %r"),
                   f"{c_type} {builtin}({c_type})", f"({c_type})x == 0 || {builtin}(x) == __builtin_{builtin}(x)")
    updates = {"exchange": "y", "add": "x + y", "sub": "x - y", "and": "x & y", "or": "x | y", "xor": "x ^ y",
               "nand": "~(x & y)"}
    for bits in (8, 16, 32, 64):
        def case(name: str, new: str, *lines: str) -> Case:
            narrow = [f"%{to} = trunc i{bits} %{source}" if bits < 64 else f"%{to} = add i64 %{source}, 0"
                      for to, source in (("y", "b"), ("z", "c"))]
            widen = "%r = zext i64 %old" if bits < 64 else "%r = add i64 %old, 0"
            name += str(bits)
            return (function("i64", name, ["ptr", "i64", "i64"], *narrow, *lines, widen, "return %r"),
                    f"Word {name}(Word*, Word, Word)", f"updates({name}, {bits}, x, y, {new})")
        for name, new in updates.items():
            yield case(name, new, f"%old = atomic-rmw {name} sequential i{bits} %a, %y")
        yield case("swap_if", f"(x ^ y) << {64 - bits} ? x : ~y",
                   f"%old = compare-exchange sequential i{bits} %a, %y, %z")
        for load, store in (("relaxed", "relaxed"), ("acquire", "release"), ("sequential", "sequential")):
            yield case(load, "y", f"%old = load {load} i{bits} %a", f"fence {store}", "prefetch %a, 0",
                       "prefetch-for-write %a, 3", f"store {store} %a, %y")


INTEGER_DRIVER = """
#include <pthread.h>
typedef unsigned long Word;
DECLARATIONS
static int updates(Word update(Word*, Word, Word), int bits, Word x, Word y, Word wanted) {
  Word memory = x, mask = -1UL >> (64 - bits);
  return update(&memory, y, ~y) == (x & mask) && memory == ((x & ~mask) | (wanted & mask));
}
static void* contend(void* words) {
  for (int i = 0; i < 100000; i++) add32(words, 1, 0), xor64((Word*)words + 1, i * 0x9E3779B9UL, 0);
  return 0;
}
int main(void) {
  Word values[] = {0, 1, 0x80, 0x8000, 0xFF01, 1UL << 31, 0xF00000000, 0x123456789ABCDEF1, -1};
  for (int i = 0; i < 9 * 9; i++) {
    Word x = values[i / 9], y = values[i % 9];
    CHECKS
  }
  Word words[2] = {0};
  pthread_t thread;
  pthread_create(&thread, 0, contend, words);
  contend(words);
  pthread_join(thread, 0);
  CHECK(words[0] == 200000 && words[1] == 0);
}
"""


class LinkedWithGcc(ScratchTest):
    def compile(self, target: str, flags: list[str], source: str) -> None:
        """Makes module.o, and checks that a detour through text before and after the frame changes nothing."""
        self.write("module.ir", source)
        flags = [f"--target={target}", "--verify-each", *flags]
        direct = self.sinter(*flags, "-S", "-o", "-", "module.ir").stdout
        for stop in ("isel", "frame"):
            self.sinter(*flags, f"--stop-after={stop}", "-o", "module.mir", "module.ir")
            self.assertEqual(self.sinter(*flags, "-S", "-o", "-", "module.mir").stdout, direct)
        self.command(f"{target}-linux-gnu-as", "--fatal-warnings", "-o", "module.o", stdin=direct)

    def gcc(self, target: str, *words: str) -> None:
        self.command(f"{target}-linux-gnu-gcc", "-w", "-Wno-psabi", "-funwind-tables", f"-I{LINKED}",
                     "-Wl,--fatal-warnings", *words)

    def check(self, target: str, source: str, driver: str, is_shared: bool = False) -> None:
        self.write("driver.c", driver)
        self.gcc(target, "-c", "driver.c", f"-DSHARED={int(is_shared)}")
        variants = [[level] for level in LEVELS] + [[level, "--register-limit=5"] for level in LEVELS]
        for flags in variants + [["-O2", "-march=x86-64"]] * (target == "x86_64"):
            with self.subTest(target=target, flags=flags):
                self.compile(target, flags, source)
                if is_shared:
                    self.gcc(target, "-shared", "-Wl,-z,text", "module.o", "-o", "module.so")
                self.gcc(target, "driver.o", "./module.so" if is_shared else "module.o", "-o", "program")
                self.command(*runner(target), "./program")

    def check_pair(self, name: str, options: str = "") -> None:
        for target in ALL_TARGETS:
            for path in (LINKED / f"{name}.ir", LINKED / f"{name}.{target}.ir"):
                if path.exists():
                    source = f"options {options}\n" * bool(options) + path.read_text()
                    self.check(target, source, (LINKED / f"{name}.c").read_text(), "pic" in options)

    def check_table(self, cases: Callable[[str], Iterator[Case]], driver: str) -> None:
        for target in ALL_TARGETS:
            functions, declarations, conditions = zip(*cases(target))
            text = driver.replace("DECLARATIONS", "".join(f"{line};\n" for line in declarations))
            text = text.replace("CHECKS", "".join(f"CHECK({condition});\n" for condition in conditions))
            self.check(target, "".join(functions), '#include "check.h"\n' + text)

    def test_frames(self) -> None:
        self.check_pair("frames")
        self.check_pair("frames", "frame-pointer stack-protector-all")
        self.check_pair("stack_copies")

    def test_no_frame_steps_over_the_guard_of_a_thread(self) -> None:
        self.check_pair("guard")

    def test_values_survive_a_longjmp(self) -> None:
        self.check_pair("setjmp")

    def test_symbols_in_an_executable_and_in_a_library(self) -> None:
        self.check_pair("symbols", "function-sections data-sections")
        self.check_pair("symbols", "pic")

    def test_inline_assembly(self) -> None:
        self.check_pair("assembly")

    def test_long_double(self) -> None:
        self.check_table(wide_float_cases, WIDE_FLOAT_DRIVER)

    def test_atomics_and_bit_counts(self) -> None:
        self.check_table(integer_cases, INTEGER_DRIVER)

    def test_a_library_calls_what_replaces_its_function(self) -> None:
        source = ("options pic\n" + function("i32", "inner", [], "return 1")
                  + function("i32", "outer", [], "%r = call i32 @inner()", "return %r"))
        driver = "int inner(void) { return 0; } int outer(void); int main(void) { return outer(); }"
        for target in ALL_TARGETS:
            self.check(target, source, driver, is_shared=True)

    def test_the_stack_protector_stops_an_overflow(self) -> None:
        source = """options stack-protector
            function void @overflows(i64 %size) {
              %buffer = slot 16 align 1
            b0:
              fill volatile %buffer, 1, %size
              return
            }\n"""
        self.write("driver.c", "void overflows(long); int main(int count) { overflows(8 + 8 * count); }")
        for target in ALL_TARGETS:
            for level in LEVELS:
                self.compile(target, [level], source)
                self.gcc(target, "driver.c", "module.o", "-o", "program")
                self.command(*runner(target), "./program")
                self.assertIn("stack smashing", self.command(*runner(target), "./program", "more", status=None).stderr)

    def test_any_name_reaches_the_linker(self) -> None:
        names = ["rax", "x0", "sp", "lsl", "and", "shl", "mod", "byte", "st", "a0", "zero",
                 "$cash", "a$b", "a.b", "\u00e9t\u00e9"]
        source = "".join(f'variable @"{name}" size 4 align 4 extern\ndeclare i32 @"{name}$"()\n'
                         f'variable @"p{name}" size 8 align 8 internal used\n  at 0 @"{name}" + 0\n'
                         + function("i32", f"use{index}", [], f'%x = load i32 @"{name}"', f'%y = call i32 @"{name}$"()',
                                    "%r = add i32 %x, %y", "return %r") for index, name in enumerate(names))
        driver = "".join(f'int v{index} __asm__("\\"{name}\\"") = 1; int f{index}(void) __asm__("\\"{name}$\\"");\n'
                         f"int f{index}(void) {{ return 2; }} int use{index}(void);\n"
                         for index, name in enumerate(names))
        calls = " || ".join(f"use{index}() != 3" for index in range(len(names)))
        for target in ALL_TARGETS:
            self.check(target, source, f"{driver}int main(void) {{ return {calls}; }}")

    def test_bad_inline_assembly_is_refused(self) -> None:
        for problem, operands, values in (("there is no register 'r99'", "() clobbers(r99)", ""),
                                          ("rax is asked for twice", "(in register rax) clobbers(rax)", "%a"),
                                          ("needs rsp for its frame", "() clobbers(rsp)", ""),
                                          ("more registers than", f"({', '.join(['in register general'] * 16)})",
                                           ", ".join(["%a"] * 16))):
            source = function("void", "f", ["i32"], f'assembly volatile "" {operands} {values}', "return")
            self.refuse(re.escape(problem), "--target=x86_64", "-S", "-o", "-", "-x", "ir", "-", stdin=source)


if __name__ == "__main__":
    unittest.main()
