"""Counted loops, and the kernels that loop, nest and vector passes look for."""
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from . import expressions as ex
from . import statements as st
from .model import Program, Ranged, Variable, exactly

INT_MAX = 2147483647


@dataclass(frozen=True)
class Range:
    """The counter visits values from `start` up to but not including `end`, or the same downwards."""
    start: Ranged
    end: Ranged
    step: int


def choose_range(p: Program, size: int) -> Range:
    """A range inside 0 to `size`, of as many trips as the budget allows."""
    size = max(1, min(size, p.affordable() // 4))
    known = p.visible(lambda v: v.limits and v.type == "int" and 0 <= v.limits[0] and v.limits[1] <= size)
    fixed = [v for v in known if not v.is_counter and v.ranged().high * 3 >= size]
    end = exactly(size - p.between(0, min(2, size - 1)) if p.chance(0.7) else p.between(0, size))
    if fixed and p.chance(0.7):
        end = p.pick(fixed).ranged().plus(p.pick((0, 0, 0, -1)))
    elif known and p.chance(0.15):
        end = p.recent(known).ranged()
    start = exactly(p.weighted([(6, 0), (3, 1), (1, 2)]))
    if known and p.chance(0.1):
        start = p.recent(known).ranged().plus(p.between(0, 1))
    return Range(start, end, p.weighted([(14, 1), (3, -1), (1, 2), (0.5, 3), (0.3, -2)]))


def counter_type(p: Program, span: Range) -> str:
    """A type that holds every value of the counter, and of the bound that it is compared with."""
    if not p.is_c or p.chance(0.6) or max(abs(span.start.high), abs(span.end.high)) > 30000:
        return "int"
    choices = ["long", "short"]
    if span.step > 0 and span.start.low >= 0 and span.end.low > 0:
        choices += ["unsigned", "unsigned long"] + ["unsigned char"] * (max(span.start.high, span.end.high) < 250)
    return p.pick(choices)


@contextmanager
def counted(p: Program, span: Range, may_leave: bool = False) -> Iterator[Variable]:
    name = p.fresh("i")
    start, end, step = span.start, span.end, span.step
    type_name = counter_type(p, span)
    if step < 0:
        first, test = end.plus(-1).text, p.pick((f"{name} >= {start.text}", f"{name} > {start.plus(-1).text}"))
    else:
        tests = [f"{name} < {end.text}"] * 4 + [f"{name} <= {end.plus(-1).text}", f"{end.text} > {name}"]
        if step == 1 and start.high <= end.low:
            tests.append(f"{name} != {end.text}")
        first, test = start.text, p.pick(tests)
    advance = f"{name} = {Ranged(name, 0, 0).plus(step).text}"
    is_for = p.is_c and p.chance(0.8)
    if not is_for:
        p.emit(f"{type_name} {name} = {first};")
    head = f"for ({type_name} {name} = {first}; {test}; {advance})" if is_for else f"while ({test})"
    with p.block(head, trips=(end.high - start.low) // abs(step)):
        p.continues.append(("" if is_for else f"{advance}; ") if may_leave else None)
        limits = (start.low, max(start.low, end.high - 1))
        behaves_as = type_name if type_name in ("unsigned", "unsigned long") else "int"
        yield p.add(Variable(name, behaves_as, writable=False, limits=limits, is_counter=True))
        p.continues.pop()
        if not is_for:
            p.emit(f"{advance};")
    if not is_for and p.chance(0.2):
        p.add(Variable(name, "int", writable=False))


def store(p: Program) -> None:
    array = st.target(p, True)
    if not array:
        return reduce(p)
    place = ex.element(p, array)
    value = ex.simple(p, array.type, p.between(0, 2))
    p.emit(f"{place} = {place} {p.pick('++-*')} {value};" if p.chance(0.35) else f"{place} = {value};")


def reduce(p: Program) -> None:
    total = st.target(p, False)
    if not total:
        return
    name, term = total.name, ex.simple(p, total.type, p.between(0, 2))
    forms = [f"{name} = {name} + {term};"] * 4 + [
        f"{name} = {name} - {term};", f"{name} = {term} - {name};", f"{name} = {name} * {term};", f"{name} = {term};",
        f"if ({term} {p.pick(ex.COMPARISONS[:4])} {name}) {name} = {term};", f"{name} = {name} + 1;"]
    if not total.is_float:
        forms += [f"{name} = ({name} + {term}) % {p.pick((7, 1024, 1000000007))};", f"{name} = {name} * 3 + {term};"]
        forms += [f"{name} {p.pick('&|^')}= {term};"] if p.is_c else []
    p.emit(p.pick(forms))


def guarded(p: Program) -> None:
    with p.block(f"if ({ex.condition(p, 0)})"):
        p.pick((store, store, reduce))(p)
    if p.chance(0.4):
        with p.block("else"):
            p.pick((store, reduce))(p)


def temporary(p: Program) -> None:
    type_name = p.pick(p.element_types)
    st.declare_scalar(p, type_name, ex.simple(p, type_name, p.between(0, 1)))
    store(p)


def kernel_body(p: Program) -> None:
    for _ in range(p.weighted([(5, 1), (3, 2), (1, 4)])):
        p.weighted([(6, store), (2.5, reduce), (1.5, guarded), (1, temporary)])(p)


@contextmanager
def focus(p: Program, rank: int) -> Iterator[None]:
    """Hides most arrays, and nearly always those of other types, so that the accesses of a kernel meet each other."""
    saved = p.scope
    type_name = p.pick(p.element_types)
    arrays = p.visible(lambda v: v.shape and (v.type == type_name or p.chance(0.1)))
    suited = [array for array in arrays if min(len(array.shape), 2) == rank and array.shape[-1] >= p.side]
    kept = p.random.sample(suited, min(len(suited), p.between(2, 4))) + suited[-1:] + arrays[-1:] * (rank - 1)
    p.scope = p.visible(lambda v: v in kept or (not v.shape and (v.limits or not v.shared or p.chance(0.2))))
    hidden = len(p.scope)
    st.declare_scalar(p, type_name, ex.leaf(p, type_name))
    yield
    p.scope = saved + p.scope[hidden:]


def vector_loops(p: Program) -> None:
    """One loop, or several over one range, which invites fusion."""
    with focus(p, 1):
        span = choose_range(p, (p.length - 4) // p.weighted([(6, 1), (1, 2), (1, 4)]))
        for _ in range(p.weighted([(3, 1), (1, 2), (0.3, 3)])):
            with counted(p, span):
                kernel_body(p)


def interleaved(p: Program) -> None:
    arrays = p.visible(lambda v: len(v.shape) == 1 and v.shape[0] >= p.length - 4)
    outputs = [array for array in arrays if p.may_write(array)]
    if not outputs:
        return
    to = p.pick(outputs)
    source = p.pick([array for array in arrays if array.type == to.type])
    ways = p.between(2, 4)
    with counted(p, choose_range(p, (p.length - 4) // ways)) as i:
        fields = [f"[{ways} * {i.name} + {offset}]" for offset in range(ways)]
        if p.chance(0.25):  # Moves whole records, perhaps with their fields in another order.
            reads = fields if p.chance(0.5) else p.random.sample(fields, ways)
            values = [st.declare_scalar(p, to.type, source.name + read).name for read in reads]
            for place, value in zip(fields, values):
                p.emit(f"{to.name}{place} = {value};")
            return
        for place in p.pick((fields, fields, [f"[{i.name}]"])):
            reads = p.random.sample(fields, p.between(1, ways)) if p.chance(0.7) else [f"[{i.name}]"]
            total = " + ".join(source.name + read for read in reads)
            p.emit(f"{to.name}{place} = {total} * {ex.scalar(p, to.is_float)};")


def fill_or_copy(p: Program) -> None:
    array = st.target(p, True)
    if not array:
        return
    source = p.pick([v for v in p.scope if v.shape and v.type == array.type])
    with counted(p, choose_range(p, min(array.shape[-1], source.shape[-1]) - 1)) as i:
        to, copied = (v.name + "[0]" * (len(v.shape) - 1) + f"[{ex.within(p, 0, v.shape[-1] - 1, i)}]"
                      for v in (array, source))
        p.emit(f"{to} = {p.pick(('0', '-1', copied, copied))};")


def invariant_work(p: Program) -> None:
    """Divides by a value, or repeats a pure call, that the loop does not change."""
    divisor = st.declare_scalar(p, "int", ex.value(p, "int", 1))
    p.emit(f"if ({divisor.name} == 0 || {divisor.name} == -1) {divisor.name} = {p.pick((1, 2, -2, INT_MAX))};")
    divisor.writable = False
    callees = [f for f in p.functions if f.pure and f.result == "int" and f.cost < 3000]
    call = ex.call(p, p.pick(callees)) if callees and p.chance(0.5) else None
    total = st.declare_scalar(p, "int")
    with counted(p, choose_range(p, p.length - 4)):
        arrays = p.visible(lambda v: v.type == "int" and v.shape)
        dividend = f"({ex.element(p, p.pick(arrays))} * {ex.integer_constant(p)} + {total.name})"
        p.emit(f"{total.name} = {total.name} + {dividend} {p.pick('/%')} {divisor.name} + {call or 1};")
        if p.chance(0.3):
            store(p)


def nest_level(p: Program, levels: int, shared: Range) -> None:
    with counted(p, shared if p.chance(0.6) and shared.end.high < p.affordable() else choose_range(p, p.side)):
        if levels == 1:
            return kernel_body(p)
        style = p.weighted([(5, "perfect"), (2, "accumulate"), (2, "around"), (1, "twice")])
        array = st.target(p, True)
        if style == "accumulate" and array:
            place = ex.element(p, array)
            total = st.declare_scalar(p, array.type, p.pick(("0", place)))
            with counted(p, choose_range(p, p.side)):
                p.emit(f"{total.name} = {total.name} + {ex.leaf(p, array.type)} * {ex.leaf(p, array.type)};")
            return p.emit(f"{place} = {total.name};")
        if style == "around":
            kernel_body(p)
        for _ in range(2 if style == "twice" else 1):
            nest_level(p, levels - 1, shared)
        if style == "around" and p.chance(0.5):
            kernel_body(p)


def nest(p: Program) -> None:
    with focus(p, 2):
        nest_level(p, p.pick((2, 2, 3)), choose_range(p, p.side))


def arithmetic_series(p: Program) -> None:
    """Sums that have a closed form, over a range that may touch the ends of int."""
    span = choose_range(p, p.length)
    if p.chance(0.4):
        base = p.pick((INT_MAX - p.length - 3, -INT_MAX + 4, -p.length // 2, 1 << 30))
        span = Range(span.start.plus(base), span.end.plus(base), span.step)
    sums = [st.declare_scalar(p, "int", ex.leaf(p, "int")).name for _ in range(p.between(1, 3))]
    with counted(p, span) as i:
        for index, name in enumerate(sums):
            terms = [i.name, f"{i.name} * {i.name}", f"{i.name} * {ex.scalar(p, False)}", ex.integer_constant(p),
                     f"{i.name} / {p.between(2, 8)}", f"({i.name} + 9 > {i.name})", *sums[:index]]
            modulus = f" % {p.pick((10, 65536, 998244353))}" if p.chance(0.15) else ""
            p.emit(f"{name} = ({name} + {p.pick(terms)}){modulus};")


def wrapping_counter(p: Program) -> None:
    """A counter that overflows on its way to the end."""
    if p.affordable() < 100:
        return
    name = p.fresh("w")
    step = p.between(1 << 25, 1 << 30)
    total = st.declare_scalar(p, "int")
    p.emit(f"int {name} = {ex.within(p, 1, 100)};")
    with p.block(f"while ({name} {p.pick(('> 0', '>= 0'))})", trips=64):
        p.emit(f"{total.name} = {total.name} + {name} {p.pick(('/ 4', '% 8', '* 2 / 2', ''))};")
        p.emit(f"{name} = {name} + {step};")
    p.add(Variable(name, "int", writable=False))


def narrow_counter(p: Program) -> None:
    """A counter of one byte that wraps on its way, and serves as a subscript."""
    if p.affordable() < 600:
        return
    name, table = p.fresh("i"), p.fresh("t")
    total = st.declare_scalar(p, "int")
    p.emit(f"static const int {table}[256] = {{1, 2, 3, [127] = 5, 7, [254] = 11, 13}};")
    head = f"unsigned char {name} = {ex.leaf(p, 'int')}; {name} != {p.between(0, 255)}; {name} += {p.pick((1, -1, 3))}"
    with p.block(f"for ({head})", trips=256):
        p.emit(f"{total.name} += {table}[{p.pick((name, f'(signed char){name} + 128'))}] * {name};")


def touch_bytes(p: Program) -> None:
    """Reaches an integer array as bytes: in a loop, or through the C library."""
    array = st.target(p, True)
    if not array or array.is_float or len(array.shape) > 1 or array.shape[0] > p.affordable():
        return
    size = array.shape[0]
    if p.chance(0.5):
        with counted(p, choose_range(p, size)) as i:
            p.emit(f"((unsigned char*){array.name})[{i.name}] {p.pick(('=', '+='))} {ex.element(p, array)};")
        return
    count = ex.within(p, 0, size // 2)
    start, other = f"{array.name} + {p.between(0, size // 2)}", f"{array.name} + {size // 2}"
    byte = ex.leaf(p, "int")
    call = p.pick((f"memset({start}, {byte}", f"memcpy({array.name}, {other}", f"memmove({start}, {other}"))
    p.emit(f"{call}, ({count}){p.pick(('', f' * sizeof *{array.name}'))});")


def walk_pointer(p: Program) -> None:
    array = st.target(p, True)
    if not array or len(array.shape) > 1 or array.shape[0] > p.affordable():
        return
    name, end = p.fresh("p"), p.fresh("end")
    p.emit(f"{array.type}* {end} = {array.name} + ({ex.within(p, 0, array.shape[0])});")
    test = f"{name} {p.pick(('<', '!='))} {end}"
    with p.block(f"for ({array.type}* {name} = {array.name}; {test}; {name}++)", trips=array.shape[0]):
        p.add(Variable(f"(*{name})", array.type, shared=array.shared))
        p.continues.append(None)
        p.emit(f"*{name} = {ex.simple(p, array.type, 2)};")
        reduce(p)
        p.continues.pop()
