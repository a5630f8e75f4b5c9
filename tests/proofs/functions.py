"""Small random functions of SSA IR, made to set off the rules of one pass.

Rules fire on coincidences: a value used twice, a constant that is a power of two or one off another. So a function has
few values and few constants, and is of a narrow type more often than not, which also keeps the proof short.
"""
import random
import re
from collections.abc import Callable, Iterator

WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64}
INTEGERS = ["i8", "i16", "i32", "i64"]
PREDICATES = ["eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"]
SHIFTS = ["shl", "lshr", "ashr"]
DIVISIONS = ["sdiv", "srem", "udiv", "urem"]
SUMS = ["add", "add", "sub", "sub", "mul", "shl"]
BITS = ["and", "and", "or", "xor"]
EXTREMES = ["smin", "smax", "umin", "umax"]
FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0"]

# Coincidences that are too rare to wait for, in prefix notation after the result's type; T is the function's favourite.
# x and y are arguments, c is any constant, and k a count of bits. A|B is either. OPERATION:TYPE has operands of TYPE.
SHAPES = [
    "T add|sub x sub 0|c y", "T add|sub sub 0|c x y|c", "T sub 0|c sub x y", "T xor x xor x|y x|y",
    "T and srem x 4|8|c 1|3|c", "T and|lshr or shl|lshr x k y|c 1|3|c", "T lshr|ashr shl x 3 3|3|k",
    "T select icmp:T x 0|0|-1|1 x sub 0 x", "T select icmp:T x y add y 1|-1|c y",
    "T select icmp:T x c 0|1 zext:i1 icmp:T y c",
    "i1 icmp:T sub|xor x y 0|c", "i1 icmp:T srem x 2|8|c 0|1|c", "i1 icmp:i64 and zext:i32 x c c",
    "i1 icmp:i1 icmp:T x y c",
    "i1 icmp:i64 zext:i32|sext:i32 x zext:i32|sext:i32 y", "i1 and|or icmp:T x c icmp:T x c",
    "i1 and|or icmp:T x 0 icmp:T y 0",
    "i8 trunc:i32 or shl x 8|k y", "i32 trunc:i64 add|sub|xor|smin zext:i32|sext:i32 x sext:i32 y",
    "T sdiv|srem|ashr mul and x 7|c 4|12|c 2|4", "T and add and x 7 1 15|c", "T and smax x 0|c -127|-2147483645|c",
    "T sub|add sub y x sub|add y c", "T srem srem x y y|x", "T lshr or and x 3 y 1|2|k", "T select icmp:T x y 0|1 0|1",
    "i1 icmp:T and x 4|c 4|c", "i8 trunc:i32 and x 255|511|c", "T sdiv sdiv x 2|3|c 3|5|c",
    "T and|ashr lshr x k -1|127|1", "T xor xor x y x|y",
    "T shl|ashr|udiv 0 x", "T select icmp:T x y x|y x|y", "i1 select icmp:T x y icmp:T x c 0|-1",
    "T select xor:i1 icmp:T x y -1 x y", "i1 and icmp:T x 3 icmp:T x 9", "T srem|urem smin smax x 0|-3 3 4|c"]


class Writer:
    """Writes one function. Its arguments are two each of i32 and i64, an f32 and a pointer."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.lines = ["b0:"]
        self.values: dict[str, list[str]] = {"i32": ["%a", "%b"], "i64": ["%c", "%d"], "f32": ["%x"], "ptr": ["%p"]}
        self.type = self.rng.choice(["i8", "i8", "i8", "i16", "i32", "i32", "i64"])
        self.favourite = self.rng.choice([1, 2, 2, 3, 4, 4, 7, 8, 16, 100])
        every = SUMS + BITS + SHIFTS + EXTREMES + (DIVISIONS if self.type == "i8" else ["srem", "sdiv"])
        self.operations = self.rng.sample(every, self.rng.choice([1, 2, 2, 3, 5]))

    def emit(self, type: str, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        self.values.setdefault(type, []).append(name)
        return name

    def constant(self, type: str) -> str:
        width, near = WIDTHS[type], self.favourite
        top = 1 << (width - 1)
        number = self.rng.choice([0, 0, 0, 1, 1, -1, -1, near, near, near, near, near - 1, near + 1, -near, 2 * near,
                                  top, top - 1, 255, 256, 1 << 32, self.rng.randrange(2 * top)])
        return str((number + top) % (2 * top) - top)

    def old(self, type: str) -> str:
        if type not in self.values:
            if type == "i1":
                return self.compare(0)
            for source in ("%a", "%b"):
                self.emit(type, f"trunc {type} {source}")
        return self.rng.choice(self.values[type])

    def value(self, type: str, depth: int) -> str:
        if depth <= 0 or self.rng.random() < 0.15:
            return self.old(type)
        if type == "i1":
            return self.rng.choice([self.compare] * 4 + [self.logic] * 2 + [self.odd_compare])(depth - 1)
        return self.rng.choice([self.binary] * 6 + [self.select, self.select, self.convert, self.convert, self.unary])(
            type, depth - 1)

    def operand(self, type: str, depth: int, odds_of_constant: float) -> str:
        return self.constant(type) if self.rng.random() < odds_of_constant else self.value(type, depth)

    def binary(self, type: str, depth: int, operation: str = "") -> str:
        operation = operation or self.rng.choice(self.operations)
        left = self.operand(type, depth, 0.4 if operation == "sub" else 0.05)
        if operation in SHIFTS and self.rng.random() < 0.9:
            right = str(self.rng.choice([0, 1, self.favourite, self.favourite, WIDTHS[type] - 1]) % WIDTHS[type])
        else:
            is_costly = operation in ["mul", *DIVISIONS] and type != "i8"
            right = self.operand(type, depth - self.rng.randrange(2), 1 if is_costly else 0.5)
        return self.emit(type,
                         f"{operation} {type} {left}, {'4' if operation in DIVISIONS and right == '0' else right}")

    def unary(self, type: str, depth: int) -> str:
        operation = self.rng.choice(["abs", "byte-swap"] if WIDTHS[type] >= 32 else ["abs"])
        value = self.value(type, depth)
        for _ in range(self.rng.choice([1, 2])):
            value = self.emit(type, f"{operation} {type} {value}")
        return value

    def convert(self, type: str, depth: int) -> str:
        source = self.rng.choice([other for other in [*WIDTHS, "i32", "i64"] if other != type])
        operation = "trunc" if WIDTHS[source] > WIDTHS[type] else self.rng.choice(["zext", "sext"])
        value = self.convert(source, depth - 1) if depth > 0 and self.rng.random() < 0.3 else self.value(source, depth)
        return self.emit(type, f"{operation} {type} {value}")

    def select(self, type: str, depth: int) -> str:
        condition = self.value("i1", depth)
        arms = [self.operand(type, self.rng.randrange(depth + 1), 0.4) for _ in range(2)]
        return self.emit(type, f"select {type} {condition}, {arms[0]}, {arms[1]}")

    def compare(self, depth: int) -> str:
        type = self.type if self.rng.random() < 0.8 else self.rng.choice(INTEGERS)
        sides = [self.value(type, depth), self.operand(type, depth - 1, 0.7)]
        sides = [side if side[0] == "%" else f"{type} {side}" for side in sides[::self.rng.choice([1, 1, 1, -1])]]
        return self.emit("i1", f"icmp {self.rng.choice(PREDICATES + PREDICATES[:2] * 2)} i1 {sides[0]}, {sides[1]}")

    def logic(self, depth: int) -> str:
        if self.rng.random() < 0.3:
            return self.select("i1", depth)
        return self.binary("i1", depth + 1, self.rng.choice(BITS))

    def odd_compare(self, depth: int) -> str:
        if self.rng.random() < 0.5:
            return self.emit("i1", f"fcmp {self.rng.choice(PREDICATES[:6])} i1 {self.real(depth)}, f32 0.0")
        left, right = self.pointer(), self.rng.choice([self.pointer(), "ptr 0"])
        return self.emit("i1", f"icmp {self.rng.choice(PREDICATES[:2])} i1 {left}, {right}")

    def pointer(self) -> str:
        base = self.rng.choice([self.old("ptr"), "@table"])
        if self.rng.random() < 0.2:
            return self.emit("ptr", f"inttoptr ptr {self.emit('i64', f'ptrtoint i64 {base}')}")
        return self.emit("ptr", f"address {base} + {self.rng.choice([0, 4, 4, 8])}")

    def real(self, depth: int) -> str:
        value = self.real(depth - 1) if depth > 0 else self.old("f32")
        kind = self.rng.randrange(5)
        if kind == 0:
            return self.emit("f32", f"{self.rng.choice(['fneg', 'fabs', 'floor'])} f32 {value}")
        if kind == 1:
            wide = self.emit("f64", f"fpext f64 {value}")
            if self.rng.random() < 0.7:
                wide = self.emit("f64", f"{self.rng.choice(['fneg', 'fabs', 'floor', 'ceil'])} f64 {wide}")
            return self.emit("f32", f"fptrunc f32 {wide}")
        if kind == 2 and self.rng.random() < 0.5:
            return self.emit("f32", f"bitcast f32 {self.emit('i32', f'bitcast i32 {value}')}")
        if kind == 2:
            return self.emit("f32", f"uitofp f32 {self.binary('i32', 0, self.rng.choice(['and', 'lshr']))}")
        return self.emit("f32",
                         f"{self.rng.choice(['fadd', 'fsub', 'fmul', 'fdiv'])} f32 {value}, {self.rng.choice(FLOATS)}")

    def shape(self, type: str, words: Iterator[str]) -> str:
        word, _, inner = self.rng.choice(next(words).split("|")).partition(":")
        inner = inner.replace("T", self.type)
        if word in ("x", "y"):
            self.old(type)
            return self.values[type]["xy".index(word)]
        if word in ("c", "k"):
            return self.constant(type) if word == "c" else str(self.favourite % WIDTHS[type])
        if not word[0].isalpha():
            return str((int(word) + (1 << WIDTHS[type] - 1)) % (1 << WIDTHS[type]) - (1 << WIDTHS[type] - 1))
        if word == "icmp":
            word += " " + self.rng.choice(PREDICATES + PREDICATES[:2] * 2)
        types = {"select": ["i1", type, type], "zext": [inner], "sext": [inner], "trunc": [inner]}.get(word)
        operands = [f"{one} {self.shape(one, words)}" for one in types or [inner or type] * 2]
        return self.emit(type, f"{word} {type} " + ", ".join(re.sub(r"^\w+ %", "%", operand) for operand in operands))

    def result(self, type: str, value: str) -> None:
        if type != "i64" and value[0] == "%":
            wide = f"%v{len(self.lines)}"
            self.lines.append(f"  {wide} = sext i64 {value}")
            value = wide
        self.lines.append(f"  return {value if value[0] == '%' else 'i64 ' + value}")

    def confine(self, value: str, type: str, predicate: str, bound: str) -> None:
        """Goes on only where the comparison holds."""
        test = self.emit("i1", f"icmp {predicate} i1 {value}, {bound if bound[0] == '%' else f'{type} {bound}'}")
        label = len(self.lines)
        self.lines += [f"  branch {test}, in{label}, out{label}", f"out{label}:", "  return i64 77", f"in{label}:"]

    def arm(self, label: str, successor: str) -> str:
        known = {type: list(values) for type, values in self.values.items()}
        self.lines.append(f"{label}:")
        value = self.operand(self.type, self.rng.choice([0, 1, 1, 2]), 0.2)
        if self.rng.random() < 0.1:
            value = self.emit(self.type, f"load {self.type} %p")
        if successor:
            self.lines.append(f"  jump {successor}")
        else:
            self.result(self.type, value)
        self.values = known
        return value


def expression(w: Writer) -> None:
    kind = w.rng.random()
    if kind < 0.15:
        return w.result("i32", w.emit("i32", f"bitcast i32 {w.real(w.rng.choice([0, 0, 1]))}"))
    type = "i1" if kind < 0.45 else w.type
    w.result(type, w.value(type, w.rng.choice([1, 2, 2, 3, 3])))


def coincidence(w: Writer) -> None:
    first, *words = w.rng.choice(SHAPES).split()
    type = first.replace("T", w.type)
    w.result(type, w.shape(type, iter(words)))


def addresses_and_lanes(w: Writer) -> None:
    number = w.rng.choice(["%a", "3", "0"])
    if w.rng.random() < 0.2:
        index = w.emit("i64", f"{w.rng.choice(['sext', 'zext'])} i64 %a")
        return w.result("i64", w.emit("i64", f"ptrtoint i64 {w.emit('ptr', f'address %p + {index} * 4')}"))
    if w.rng.random() < 0.3:
        vector = w.emit("i32x4", f"reverse i32x4 {w.emit('i32x4', f'splat i32x4 {number}')}")
        return w.result("i32", w.emit("i32", f"extract i32 {vector}, 1"))
    base = w.rng.choice(["%p", "@constants", w.emit("ptr", "inttoptr ptr %c")])
    for _ in range(w.rng.randrange(3)):
        base = w.emit("ptr", f"address {base} + {w.rng.choice(['4', f'{number} * 4', f'{number} * 4 + 2 * 2'])}")
    w.result("i64", w.emit("i64", w.rng.choice([f"load i64 {base}", f"ptrtoint i64 {base}"])))


def twin_phis(w: Writer) -> None:
    test = w.emit("i1", f"xor i1 {w.compare(0)}, -1")
    low = w.emit("i32", f"trunc i32 {w.old('i64')}")
    w.emit("i32", f"zext i32 {w.values['i1'][0]}")
    w.lines += [f"  branch {test}, yes, join", "yes:", f"  store %p, {w.values['i32'][-1]}", "  jump join", "join:",
                f"  %wide = phi i64 b0: %c, yes: {w.constant('i64')}",
                f"  %low = phi i32 b0: {low}, yes: {w.constant('i32')}",
                "  store %p, %low"]
    w.result("i64", "%wide")


def guarded_division(w: Writer) -> None:
    dividend = w.old(w.type)
    w.confine(w.emit(w.type, f"and {w.type} {dividend}, {w.rng.choice([1, 3])}"), w.type, w.rng.choice(PREDICATES[:2]),
              "0")
    w.result(w.type, w.emit(w.type, f"sdiv {w.type} {dividend}, {w.rng.choice([2, 4])}"))


def guarded_expression(w: Writer) -> None:
    for _ in range(w.rng.choice([1, 2, 2, 3])):
        w.confine(w.value(w.type, w.rng.randrange(2)), w.type, w.rng.choice(PREDICATES), w.operand(w.type, 0, 0.8))
    expression(w)


def sum_of_terms(w: Writer) -> None:
    w.operations = SUMS if w.rng.random() < 0.7 else [w.rng.choice(BITS + EXTREMES)]
    total = w.old(w.type)
    for _ in range(w.rng.randrange(2, 6)):
        term = w.rng.choice([w.old(w.type), w.constant(w.type), w.binary(w.type, 0)])
        total = w.emit(w.type, f"{w.rng.choice(w.operations[:4])} {w.type} {total}, {term}")
        w.values[w.type].pop()
    w.result(w.type, total)


def branches(w: Writer) -> None:
    early = w.old(w.type)
    has_second_test, has_else, returns = w.rng.random() < 0.5, w.rng.random() < 0.6, w.rng.random() < 0.25
    otherwise = "no" if has_else or returns else "join"
    sources = ["b0"]
    for target in ["second", "yes"] if has_second_test else ["yes"]:
        order = [target, otherwise][::w.rng.choice([1, -1])]
        known = {type: list(values) for type, values in w.values.items()}
        w.lines.append(f"  branch {w.compare(w.rng.choice([0, 0, 1]))}, {order[0]}, {order[1]}")
        if target == "second":
            w.lines.append("second:")
            sources.append("second")
        elif has_second_test:
            w.values = known
    entries = [f"yes: {w.arm('yes', '' if returns else 'join')}"]
    if otherwise == "no":
        entries.append(f"no: {w.arm('no', '' if returns else 'join')}")
    else:
        entries += [f"{source}: {w.rng.choice([early, early, w.constant(w.type)])}" for source in sources]
    if not returns:
        w.lines.append("join:")
        w.result(w.type, w.emit(w.type, f"phi {w.type} {', '.join(entries)}"))


def small_dividend(w: Writer, type: str) -> str:
    """Any of a few bits, at one end of the type or about zero: the solver cannot multiply whole words."""
    bits = w.emit(type, f"{w.rng.choice(['zext', 'sext'])} {type} {w.old('i8')}")
    if w.rng.random() < 0.3:
        return bits
    top = 1 << (WIDTHS[type] - 1)
    return w.emit(type,
                  f"{w.rng.choice(['add', 'xor'])} {type} {bits}, {w.rng.choice([top - 1, -top, top // 2, -128])}")


def constant_division(w: Writer) -> None:
    type = w.rng.choice(["i32", "i64"])
    divisor = w.rng.choice([1, -1, 2, 8, -4, -4, 1 << 30, 3, 7, -7, 10, 19, 1000, 1000000007, -1000000007])
    is_easy = abs(divisor) & (abs(divisor) - 1) == 0
    dividend = w.old(type) if is_easy else small_dividend(w, type)
    w.result(type, w.emit(type, f"{w.rng.choice(DIVISIONS + ['sdiv'])} {type} {dividend}, {divisor}"))


def sum_and_remainder(w: Writer) -> None:
    modulus = w.rng.choice([3, 7, 10, 50, 63, 100, 127])
    operation = w.rng.choice(["srem", "urem"])
    first, second = (w.emit("i8", f"{w.rng.choice(['srem', 'urem'])} i8 {w.old('i8')}, {modulus}") for _ in range(2))
    if w.rng.random() < 0.6:
        total = w.emit("i8", w.rng.choice([f"add i8 {first}, {second}", f"shl i8 {first}, 1"]))
        return w.result("i8", w.emit("i8", f"{operation} i8 {total}, {modulus}"))
    w.lines += ["  jump head", "head:", f"  %sum = phi i8 b0: {first}, body: %rest",
                "  %i = phi i32 b0: 0, body: %next",
                "  %go = icmp lt i1 %i, %b", "  branch %go, body, exit", "body:", f"  %more = add i8 %sum, {second}",
                f"  %rest = {operation} i8 %more, {modulus}", "  %next = add i32 %i, 1", "  jump head", "exit:"]
    w.result("i8", "%sum")


def division_in_loop(w: Writer) -> None:
    dividend = small_dividend(w, "i32")
    divisor = w.emit("i32", f"and i32 %b, {w.rng.choice([3, 6, -2147483647])}")
    w.lines += ["  jump head", "head:", "  %last = phi i32 b0: 0, body: %got", "  %i = phi i64 b0: 0, body: %next",
                "  %go = icmp lt i1 %i, %c", "  branch %go, body, exit", "body:",
                f"  %got = {w.rng.choice(DIVISIONS)} i32 {dividend}, {divisor}", "  %next = add i64 %i, 1",
                "  jump head",
                "exit:"]
    w.result("i32", "%last")


PASSES: dict[str, list[Callable[[Writer], None]]] = {
    "simplify": [*[expression, coincidence] * 4, branches, addresses_and_lanes, twin_phis],
    "ranges": [guarded_expression, guarded_expression, coincidence, coincidence, guarded_division],
    "reassociate": [sum_of_terms],
    "if-convert": [branches],
    "expand-division": [constant_division],
    "short-remainder": [sum_and_remainder],
    "invariant-division": [division_in_loop],
}


def generate_function(name: str, seed: int) -> str:
    writer = Writer(seed)
    writer.rng.choice(PASSES[name])(writer)
    return "\n".join([f"function i64 @f{seed}(i32 %a, i32 %b, i64 %c, i64 %d, f32 %x, ptr %p) {{", *writer.lines,
                      "}\n"])


def generate_module(name: str, seeds: range) -> str:
    variables = 'variable @table size 16 align 4\nvariable @constants size 24 align 8 constant\n  at 3 "0123456789"\n'
    return variables + "".join(generate_function(name, seed) for seed in seeds)
