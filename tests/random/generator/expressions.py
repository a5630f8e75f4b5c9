"""Expressions without side effects."""
from math import prod

from .model import C_INTEGER_TYPES, FLOAT_TYPES, Function, Program, Ranged, Variable, exactly

EDGES = (255, 256, 4095, 4096, 32767, 65535, 65536, 1000000007, 998244353, 1 << 30, 2147483646, 2147483647)
DIVISORS = (1, 2, 2, 3, 4, 5, 7, 8, 10, 16, 100, 641, 1024, 65536, 1000000007, 2147483647, -2, -3, -8, -1000)
WIDE_DIVISORS = ("3L", "10UL", "7U", "4294967296", "4294967297", "1000000000000000003", "-10000000000",
                 "0x80000001U", "0xfffffffffffffffbUL")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def integer_constant(p: Program) -> str:
    if p.chance(0.02):
        return "(-2147483647 - 1)"
    if p.is_c and p.chance(0.08):
        return hex(p.random.getrandbits(p.pick((8, 32, 33, 64))) << p.pick((0, 0, 12)) & (1 << 64) - 1)
    number = p.weighted([(6, p.between(0, 9)), (2, p.between(10, 300)), (1, p.pick(EDGES)), (1, 1 << p.between(0, 30))])
    return f"(-{number})" if p.chance(0.15) else str(number)


def constant(p: Program, type_name: str) -> str:
    if type_name not in FLOAT_TYPES:
        return integer_constant(p)
    text = p.pick(("0.0", "1.0", "2.0", "0.5", "0.1", "0.3", "1.5", "0.75", "3.0", "1e-3", "0x1.8p-2"))
    text += "f" if p.is_c and type_name == "float" else ""
    return f"(-{text})" if p.chance(0.2) else text


def affine(p: Program, variable: Variable) -> Ranged:
    """A multiple of the counter, perhaps with another value of known range added or taken away."""
    counter, is_unsigned = variable.ranged(), variable.type != "int"
    factor = p.weighted([(14, 1), (2, 2), (0.7, 3), (0.7, 4), (1, -1)])
    ends = sorted((counter.low * factor, counter.high * factor))
    term = Ranged(counter.text if factor == 1 else f"{factor} * {counter.text}", *ends)
    others = p.visible(lambda v: v.limits and v.type == "int" and v.name != counter.text)
    if not others or is_unsigned or p.chance(0.85):
        return term
    other = p.recent(others).ranged()
    if p.chance(0.3):
        return Ranged(f"{term.text} - {other.text}", term.low - other.high, term.high - other.low)
    if p.chance(0.4):
        row = p.between(2, p.side)
        other = Ranged(f"{other.text} * {row}", other.low * row, other.high * row)
    return Ranged(f"{term.text} + {other.text}", term.low + other.low, term.high + other.high)


def fitted(p: Program, term: Ranged, low: int, high: int) -> Ranged | None:
    """The term plus a small offset that puts it in the range, if there is one."""
    least, most = low - term.low, high - term.high
    if least > most:
        return None
    wish = p.weighted([(12, 0), (2, 1), (2, -1), (1, 2), (1, p.between(-9, 9))])
    return term.plus(min(max(wish, least), most))


def within(p: Program, low: int, high: int, prefer: Variable | None = None) -> str:
    """An int expression from `low` to `high`."""
    known = p.visible(lambda v: v.is_counter) or p.visible(lambda v: v.limits)
    for attempt in range(4 if known and p.chance(0.95) else 0):
        counter = prefer if prefer and attempt < 2 else p.recent(known)
        if result := fitted(p, affine(p, counter), low, high):
            return result.text
    if p.chance(0.7):
        return str(p.between(low, high))
    count = high - low + 1
    value = scalar(p, False)
    return Ranged(f"({value} % {count} + {count}) % {count}", 0, 0).plus(low).text


def element(p: Program, array: Variable) -> str:
    """The innermost counters usually go to the dimensions, in order or shuffled."""
    counters: list[Variable | None] = [None] * len(array.shape)
    counters += p.visible(lambda v: v.is_counter)
    chosen = counters[-len(array.shape):] if array.shape else []
    if p.chance(0.45):
        chosen = p.random.sample(counters[-max(3, len(chosen)):], len(chosen)) if chosen else []
    return array.name + "".join(f"[{within(p, 0, size - 1, c)}]" for size, c in zip(array.shape, chosen))


def scalar(p: Program, is_float: bool) -> str:
    names = p.visible(lambda v: not v.shape and not v.is_struct and v.is_float == is_float)
    return p.recent(names).name if names else constant(p, "float" if is_float else "int")


def leaf(p: Program, type_name: str) -> str:
    is_float = type_name in FLOAT_TYPES
    arrays = p.visible(lambda v: v.shape and v.is_float == is_float)
    if arrays and p.chance(0.55 if p.continues else 0.15):
        alike = [array for array in arrays if array.type == type_name]
        return element(p, p.recent(alike if alike and p.chance(0.85) else arrays))
    return scalar(p, is_float) if p.chance(0.72) else constant(p, type_name)


def simple(p: Program, type_name: str, depth: int) -> str:
    """Arithmetic that a vectoriser can take on."""
    if depth <= 0:
        return leaf(p, type_name)
    left = simple(p, type_name, depth - p.between(1, 2))
    operators = ["+", "+", "-", "*"]
    if type_name not in FLOAT_TYPES:
        if p.chance(0.12):
            return f"({left} {p.pick('/%')} ({p.pick(DIVISORS)}))"
        if p.is_c and p.chance(0.15):
            return f"({left} {p.pick(('<<', '>>'))} {p.between(0, 31)})"
        operators += ["&", "|", "^"] if p.is_c else []
    return f"({left} {p.pick(operators)} {simple(p, type_name, depth - p.between(1, 2))})"


def divisor(p: Program) -> str:
    known = p.visible(lambda v: v.limits and 0 <= v.limits[0] and v.limits[1] < 1 << 30)
    if known and p.chance(0.2):
        return known[p.between(0, len(known) - 1)].ranged().plus(p.between(1, 3)).text
    if p.is_c and p.chance(0.15):
        return p.pick(WIDE_DIVISORS)
    return f"{leaf(p, 'int')} % 13 + 14" if p.chance(0.15) else str(p.pick(DIVISORS))


def rotation(p: Program) -> str:
    type_name, bits = p.pick((("unsigned", 32), ("unsigned long", 64)))
    operand, count = f"({type_name}){leaf(p, 'int')}", p.between(1, bits - 1)
    return f"({operand} << {count} | {operand} >> {bits - count})"


def value(p: Program, type_name: str, depth: int) -> str:
    if depth <= 0:
        return leaf(p, type_name)

    def part(wanted: str = type_name) -> str:
        return value(p, wanted, depth - p.between(1, 2))

    is_float = type_name in FLOAT_TYPES
    if p.chance(0.1):
        callees = [f for f in p.functions if f.pure and f.result != "void" and f.cost < p.affordable()
                   and not f.result.startswith("struct") and (f.result in FLOAT_TYPES) == is_float]
        if callees and (text := call(p, p.pick(callees))):
            return text
    if p.is_c and p.chance(0.08):
        return f"({condition(p, depth - 1)} ? {part()} : {part()})"
    if p.chance(0.05):
        return f"(-{part()})"
    if is_float:
        if p.is_c and p.chance(0.06):
            return f"(({type_name})({p.pick(C_INTEGER_TYPES)}){part('int')})"
        if p.chance(0.15):
            return f"({part()} * 0.5 + {part('int')} % 100)"
        return f"({part()} {p.pick('++--**/')} {part()})"
    if p.chance(0.03):
        return f"{'natural' if p.is_c and p.chance(0.4) else 'whole'}({part('float')})"
    if p.chance(0.05):
        return f"(!({condition(p, depth - 1)}))"  # A bare condition may be a float.
    if p.chance(0.18):
        return f"({part()} {p.pick('/%')} ({divisor(p)}))"
    if p.is_c and p.chance(0.45):
        count = str(p.between(0, 31)) if p.chance(0.7) else f"({leaf(p, 'int')} & 31)"
        return p.weighted([(3, lambda: f"(({p.pick(C_INTEGER_TYPES)}){part()})"),
                           (2, lambda: f"({part()} {p.pick(('<<', '>>'))} {count})"),
                           (0.5, lambda: f"((unsigned long){part()} {p.pick(('<<', '>>'))} {p.between(32, 63)})"),
                           (0.4, lambda: f"((long){part()} {p.pick(('<<', '>>'))} ({leaf(p, 'int')} & 63))"),
                           (0.4, lambda: rotation(p)),
                           (0.4, lambda: f"(({part()} >> {p.between(1, 24)}) & {(1 << p.between(1, 20)) - 1})"),
                           (3, lambda: f"({part()} {p.pick('&|^')} {part()})"),
                           (0.5, lambda: f"(~{part()})")])()
    return f"({part()} {p.pick('+++--**')} {part()})"


def condition(p: Program, depth: int) -> str:
    if depth > 0 and p.chance(0.3):
        return f"({condition(p, depth - 1)}) {p.pick(('&&', '||'))} ({condition(p, depth - 1)})"
    if depth > 0 and p.chance(0.07):
        return f"!({condition(p, depth - 1)})"
    known = p.visible(lambda v: v.limits)
    if known and p.chance(0.4):
        tested = p.recent(known).ranged()
        if p.chance(0.25):
            return f"{tested.text} % {p.between(2, 4)} {p.pick(('==', '!='))} {p.between(0, 1)}"
        other = p.recent(known).ranged() if p.chance(0.5) else exactly(p.between(tested.low, tested.high))
        return f"{tested.text} {p.pick(COMPARISONS)} {other.plus(p.pick((0, 0, 1, -1))).text}"
    type_name = "float" if p.chance(0.12) else "int"
    if p.chance(0.1):
        return value(p, type_name, depth)
    return f"{value(p, type_name, depth)} {p.pick(COMPARISONS)} {value(p, type_name, depth - 1)}"


def array_argument(p: Program, parameter: Variable, writes: bool) -> str | None:
    """Any array with room enough, or a part of one, so that arguments often alias and overlap."""
    choices = []
    for array in p.visible(lambda v: v.shape and v.type == parameter.type and (v.writable or not (writes or p.is_c))):
        spare = prod(array.shape) - prod(parameter.shape)
        if spare >= 0 and array.shape[1:] == parameter.shape[1:]:
            rows = array.shape[0] - parameter.shape[0]
            choices.append(f"{array.name} + {p.between(0, rows)}" if p.is_c and p.chance(0.5) else array.name)
        elif spare >= 0 and array.shape[2:] == parameter.shape[1:] and not p.is_c:
            choices.append(f"{array.name}[{p.between(0, min(2, spare // prod(array.shape[1:])))}]")
    return p.recent(choices) if choices else None


def argument(p: Program, parameter: Variable, writes: bool) -> str | None:
    if parameter.shape:
        return array_argument(p, parameter, writes)
    if parameter.is_pointer or parameter.is_struct:
        objects = p.visible(lambda v: v.type == parameter.type and v.writable)
        return "&" * parameter.is_pointer + element(p, p.recent(objects)) if objects else None
    if parameter.limits:
        low, high = parameter.limits
        if p.function and p.function.name == "main" and p.chance(0.85):
            size = high - p.between(0, min(3, high - low)) if p.chance(0.6) else p.between(low, high)
            return f"zero + {size}" if p.chance(0.7) else str(size)
        return within(p, low, high)
    return value(p, parameter.type, p.between(0, 1))


def call(p: Program, callee: Function) -> str | None:
    """None if nothing in scope suits one of the parameters."""
    assert p.function
    p.function.cost += callee.cost * p.repeats
    arguments = [argument(p, parameter, not callee.pure) for parameter in callee.parameters]
    if None in arguments:
        return None
    return f"{callee.name}({', '.join(map(str, arguments))})"
