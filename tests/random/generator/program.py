"""The frame of a program: its globals, its way of printing, and main."""
import random
from math import prod

from . import expressions as ex
from . import functions
from . import statements as st
from .model import FLOAT_TYPES, Function, Program, Variable

# The sign of a NaN depends on the processor, so none is printed. getint() gives 0, since there is no input.
SYSY_PRELUDE = """\
void show(int x) { putint(x); putch(10); }
void show_real(float x) { if (x == x) putfloat(x); putch(10); }
int whole(float x) { if (x > -1e9 && x < 1e9) return x; return 1; }
"""
C_PRELUDE = """\
int printf(const char*, ...);
void* memset(void*, int, unsigned long);
void* memcpy(void*, const void*, unsigned long);
void* memmove(void*, const void*, unsigned long);
_Noreturn void exit(int);
static void quit(void) { exit(4); }
static volatile int input;
static int getint(void) { return input; }
static void show(long x) { printf("%ld\\n", x); }
static void show_real(double x) { printf("%a\\n", x == x ? x : 0); }
static int whole(double x) { return x > -1e9 && x < 1e9 ? (int)x : 1; }
static unsigned long natural(double x) { return x > 0 && x < 4e9 ? (unsigned)x + (unsigned long)(x * 4e9) : 2; }
"""


def declare_structs(p: Program) -> None:
    for _ in range(p.between(1, 2)):
        name = f"struct {p.fresh('S')}"
        members = [Variable(p.fresh("m"), p.scalar_type(), (p.between(1, 4),) if p.chance(0.2) else ())
                   for _ in range(p.between(1, 5))]
        p.emit(f"{name} {{ {' '.join(f'{m.type} {m.name}{st.brackets(m.shape)};' for m in members)} }};")
        p.structs[name] = members


def declare_global(p: Program, type_name: str, shape: tuple[int, ...] = (), constant: bool = False) -> None:
    variable = Variable(p.fresh("g"), type_name, shape, writable=not constant, shared=True)
    prefix = "static " * (p.is_c and p.chance(0.7)) + "const " * (constant and not shape and p.chance(0.5))
    initial = ""
    if constant or not (shape or variable.is_struct):
        values = [ex.constant(p, type_name) for _ in range(min(prod(shape), 20))]
        initial = f" = {{{', '.join(values)}}}" if shape else f" = {values[0]}"
    p.emit(f"{prefix}{type_name} {variable.name}{st.brackets(shape)}{initial};")
    p.add(variable)


def declare_globals(p: Program) -> None:
    for _ in range(p.between(2, 5)):
        declare_global(p, p.scalar_type(), constant=p.chance(0.2))
    for name in p.structs:
        declare_global(p, name)
    declare_global(p, "int", (p.pick((4, 16, p.length)),), constant=True)
    for type_name in dict.fromkeys(p.element_types):
        for _ in range(p.between(2, 3)):
            declare_global(p, type_name, (p.length,))
            declare_global(p, type_name, (p.side + 2, p.side + 2))
        if p.chance(0.2):
            declare_global(p, type_name, (3, p.side + 2, p.side + 2))
        if p.chance(0.4):
            declare_global(p, type_name, (max(p.length, (p.side + 1) ** 2),))  # A matrix laid out flat.


def for_each_element(p: Program, shape: tuple[int, ...], lines: list[str]) -> None:
    """Emits the lines in a loop over `shape`, with `@` standing for the subscripts."""
    counters = [p.fresh("i") for _ in shape]
    subscripts = "".join(f"[{name}]" for name in counters)
    opening = " ".join(f"int {name} = 0; while ({name} < {size}) {{" for name, size in zip(counters, shape))
    p.emit(opening)
    for line in lines:
        p.emit("  " + line.replace("@", subscripts))
    p.emit(" ".join(f"{name} = {name} + 1; }}" for name in reversed(counters)))


def define_reset_and_dump(p: Program) -> None:
    """reset() gives the global arrays fresh contents, and dump() prints a hash of every global."""
    changing = p.visible(lambda v: v.writable and not v.is_struct)
    shapes = list(dict.fromkeys(variable.shape for variable in changing if variable.shape))
    spread = p.pick((7, 100, 100, 30000))
    with p.block("void reset(int seed)", "}\n"):
        for shape in shapes:
            lines = ["seed = seed * 1103515245 + 12345;"]
            for variable in (v for v in changing if v.shape == shape):
                scale = " * 0.1" if variable.is_float else ""
                lines.append(f"{variable.name}@ = seed / {p.between(100, 9999)} % {spread}{scale};")
            for_each_element(p, shape, lines)
    with p.block(f"void dump({'void' * p.is_c})", "}\n"):
        p.emit(f"{'long' if p.is_c else 'int'} hash = 0;")
        for shape in shapes:
            for_each_element(p, shape, [f"hash = hash * 31 + {'digest' * v.is_float}({v.name}@);"
                                        for v in changing if v.shape == shape])
            p.emit("show(hash);")
        for variable in changing:
            if not variable.shape and p.chance(0.8):
                st.show(p, variable.type, variable.name)


def define_digest(p: Program) -> None:
    """A hash of a float that depends on its last bit."""
    if p.is_c:
        p.emit("static long digest(double x) { union { double d; long bits; } u = {x}; return x == x ? u.bits : 1; }")
    else:
        p.emit("int digest(float x) { int high = whole(x); return high * 7 + whole((x - high) * 536870912.0); }")


def define_main(p: Program) -> None:
    callees = list(p.functions)
    with functions.define(p, Function("main", "int", [], pure=False), 0):
        p.emit("int zero = getint();")
        p.add(Variable("zero", "int", writable=False))
        for callee in callees + p.random.sample(callees, len(callees) // 2):
            if callee is callees[0] or p.chance(0.4):
                p.emit(f"reset(zero + {p.between(0, 999)});")
            text = ex.call(p, callee)
            if not text:
                continue
            if callee.result in p.structs:
                member = p.pick(p.structs[callee.result])
                st.show(p, member.type, f"{text}.{member.name}{'[0]' * len(member.shape)}")
            else:
                st.show(p, callee.result, text)
            if not callee.pure:
                p.emit("dump();")
        p.emit("return 0;")


def generate(seed: int, is_c: bool) -> str:
    """The same seed always gives the same program."""
    rng = random.Random(f"{seed} {is_c}")
    side = rng.choices([rng.randint(6, 40), rng.randint(64, 80), rng.randint(262, 280)], [17, 2, 1])[0]
    p = Program(rng, is_c, side, length=max(side + 6, rng.randint(20, 150)))
    second = p.scalar_type() if is_c else p.pick(("int", FLOAT_TYPES[0]))
    p.element_types = ["int", second] + [second] * is_c
    p.emit(C_PRELUDE if is_c else SYSY_PRELUDE)
    define_digest(p)
    if is_c:
        declare_structs(p)
    declare_globals(p)
    define_reset_and_dump(p)
    kernels = p.pick((0.5, 3, 12))
    for _ in range(p.between(5, 9)):
        shared = len(p.scope)
        if p.chance(0.3):  # A global that only this function names.
            declare_global(p, p.scalar_type(), p.pick(((), (), (p.length,))))
        p.weighted([(2, functions.general), (kernels, functions.kernel), (0.8, functions.recursive)])(p)
        del p.scope[shared:]
    define_main(p)
    return "\n".join(p.lines)
