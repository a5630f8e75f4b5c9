"""Programs that can be made any size. Each reads its input, so that the optimiser cannot fold it away."""
from collections.abc import Callable, Iterable
from typing import NamedTuple


def main(lines: Iterable[str], before: str = "") -> str:
    body = "\n".join(lines)
    return f"{before}\nint main() {{\nint x = getint(), y = getint(), z = getint();\n{body}\nreturn x + y + z;\n}}\n"


def block(size: int) -> str:
    return main(f"{'xyz'[i % 3]} = {'yzx'[i % 3]} * {i % 89 + 2} + {'zxy'[i % 3]} - {i};" for i in range(size))


def diamonds(size: int) -> str:
    return main(f"if (x % {i % 7 + 2} < y) {{ x = x + z; putch(y); }} else {{ y = y - {i}; z = z + x; }}"
                for i in range(size))


def else_if(size: int) -> str:
    return main(f"{'else ' * (i > 0)}if (x == {i * 3}) y = y * {i + 2} + z;" for i in range(size))


def loops(size: int) -> str:
    return main((f"x = 0; while (x < y) {{ a[x] = a[x] + b[x] * {i + 2}; z = z + a[x]; x = x + 1; }}"
                 for i in range(size)), "int a[1000], b[1000] = {1};")


def live_values(size: int) -> str:
    return main([*(f"int v{i} = getint();" for i in range(size)),
                 *(f"if (x > {i}) putint(v{i});" for i in range(0, size, 10)),
                 *(f"y = y * 3 + v{i};" for i in range(size))])


def call_chain(size: int) -> str:
    functions = ["int f0(int n) { return getint() + n; }"]
    functions += [f"int f{i}(int n) {{ if (n > {i}) putint(n); return f{i - 1}(n + 1) * 3; }}" for i in range(1, size)]
    return main([f"x = f{size - 1}(y);"], "\n".join(functions))


def aliasing(size: int) -> str:
    accesses = "\n".join(f"{'pq'[i % 2]}[n + {i % 61}] = {'qp'[i % 2]}[{i % 97}] + {i};" for i in range(size // 2))
    return main(["mix(a, a, x); mix(a, b, y); z = a[z] + b[z];"],
                f"int a[200], b[200];\nvoid mix(int p[], int q[], int n) {{\n{accesses}\n}}")


def expression(size: int) -> str:
    terms = "".join(f" {'+-+'[i % 3]} a[{i % 500}] * {'xy'[i % 2]}" for i in range(size))
    return main([f"getarray(a); z = z{terms};"], "int a[500];")


def conjunction(size: int) -> str:
    return main(["getarray(a);", f"if (x{''.join(f' && a[{i}] != y' for i in range(size))}) z = 0;"], f"int a[{size}];")


def initialiser(size: int) -> str:
    values = ", ".join(str(i * 7919 % 10007) for i in range(size))
    return main([f"int local[{size}] = {{{values}}};", "local[y] = 0; x = local[x] + global[z];"],
                f"int global[{size}] = {{{values}}};")


def zero_array(size: int) -> str:
    return main(["a[x] = 3; y = a[y];"], f"int a[{size}] = {{1, 2}};")


def calls(size: int) -> str:
    """One value goes to call after call, in alternating argument registers."""
    return main(f'putf("%d %d", {f"x, {i}" if i % 2 else f"{i}, x"});' for i in range(size))


def wide_join(size: int) -> str:
    """Every exit from the loop is a critical edge into one block, and brings a value of its own."""
    exits = (f"z = y * {i + 2}; if (getint() == {i}) break;" for i in range(size))
    return main(["while (x) {", *exits, "}"])


def one_base(size: int) -> str:
    """Every load goes through one pointer, and is folded into its user."""
    return main(["getarray(a); z = sum(a, x) + sum(b, y);"], "\n".join(
        [f"int a[{size}], b[{size}];", "int sum(int p[], int s) {", *(f"s = s * 3 + p[{i}];" for i in range(size)),
         "return s;", "}"]))


def large_union(size: int) -> str:
    members = " ".join(f"int m{i};" for i in range(size))
    values = ", ".join(f".m{i} = {i}" for i in range(size))
    return f"union {{ {members} }} u = {{{values}}};\nint first(void) {{ return u.m0; }}\n"


def casts(size: int) -> str:
    return f"long same(char* p) {{ return {'(long)(char*)' * (size // 2)}p; }}\n"


def checked_line(size: int) -> str:
    """Each check quotes its line of the source, and here there is only one."""
    return main([" ".join(f"x = x + a[y + {i}];" for i in range(size))], f"int a[{size}];")


def c_function(lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"int get(void);\nvoid put(int);\nint run(int x, int y) {{\n{body}\nreturn x + y;\n}}\n"


def threading(size: int) -> str:
    """Each branch settles the next on one of its two ways."""
    tests = (f"if (x > {i}) {{ y = y + x; putint(y); }} else x = x - g[{i % 50}];" for i in range(size))
    return main(tests, "int g[50];")


def free_bodies(size: int) -> str:
    """Each function calls the one before it twice, and the first costs nothing."""
    functions = ["static char* f0(char* p) { return p + 1; }"]
    functions += [f"static char* f{i}(char* p) {{ return f{i - 1}(f{i - 1}(p)); }}" for i in range(1, size)]
    return "\n".join([*functions, f"char* last(char* p) {{ return f{size - 1}(p); }}\n"])


def case_locals(size: int) -> str:
    cases = (f"case {i}: {{ int a, b; if (y > {i}) {{ a = get(); b = 1; }} else {{ a = y; b = get(); }}"
             " if (a > b) break; y = a * b; break; }" for i in range(size))
    return c_function(["while ((x = get()) >= 0) switch (x) {", *cases, "}"])


def ladder(size: int) -> str:
    """Each step that fails jumps into a run of clean-ups."""
    return c_function([*(f"int v{i} = 0;" for i in range(size)),
                       *(f"v{i} = get(); if (v{i} < 0) goto out{i};" for i in range(size)),
                       *(f"out{i}: put(v{i});" for i in reversed(range(size)))])


def fall_through(size: int) -> str:
    """Each step may jump into a run of labels, the first step to the first label."""
    return c_function([*(f"if (get() > {i}) goto l{i}; y = y + x;" for i in range(size)),
                       *(f"l{i}: x = x + y;" for i in range(size))])


def many_globals(size: int) -> str:
    return main((f"g{i} = g{i} + getint(); putint(g{i});" for i in range(size)),
                "\n".join(f"int g{i};" for i in range(size)))


def tangle(size: int) -> str:
    return c_function(f"l{i}: x = x * 3 + y; if (get() > {i}) goto l{(i * 7919 + 13) % size};" for i in range(size))


def goto_nest(size: int) -> str:
    return c_function([*(f"l{i}: x = x + get();" for i in range(size)),
                       *(f"if (get() > x) goto l{i};" for i in reversed(range(size)))])


def deep_struct(size: int) -> str:
    structs = ["struct s0 { int m; };", *(f"struct s{i} {{ struct s{i - 1} m; }};" for i in range(1, size))]
    last = f"struct s{size - 1}"
    return "\n".join([*structs, f"void take({last});", f"void pass({last} s) {{ take(s); }}\n"])


class Shape(NamedTuple):
    write: Callable[[int], str]
    large_size: int
    suffix: str = ".sy"
    flags: tuple[str, ...] = ()


SHAPES = [
    Shape(block, 80_000), Shape(diamonds, 10_000), Shape(else_if, 5_000), Shape(loops, 2_000),
    Shape(live_values, 5_000), Shape(call_chain, 5_000), Shape(aliasing, 40_000), Shape(expression, 50_000),
    Shape(conjunction, 5_000), Shape(initialiser, 200_000), Shape(zero_array, 400_000_000), Shape(calls, 20_000),
    Shape(wide_join, 10_000), Shape(one_base, 80_000), Shape(large_union, 40_000, ".c"), Shape(casts, 40_000, ".c"),
    Shape(checked_line, 5_000, flags=("--checked",)), Shape(threading, 10_000), Shape(free_bodies, 5_000, ".c"),
    Shape(case_locals, 3_000, ".c"), Shape(ladder, 5_000, ".c"), Shape(tangle, 5_000, ".c"),
    Shape(goto_nest, 5_000, ".c"), Shape(deep_struct, 5_000, ".c"), Shape(fall_through, 8_000, ".c"),
    Shape(many_globals, 8_000)]
