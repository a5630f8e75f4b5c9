"""What programmers write by habit: bytes put together, tests in a row, tables as switches, loops of many forms."""
from . import expressions as ex
from . import loops
from . import statements as st
from .model import Program


def byte_order(p: Program, count: int) -> list[int]:
    """Mostly upwards or downwards, and sometimes neither."""
    places = list(range(count))
    return p.weighted([(3, places), (3, places[::-1]), (1, p.random.sample(places, count))])


def join_and_split_bytes(p: Program) -> None:
    count = p.pick((2, 4, 4, 8, 3))
    word = "unsigned long" if count == 8 or p.chance(0.2) else "unsigned"
    source = st.declare_scalar(p, word, f"{ex.value(p, word, 1)} * 0x9E3779B97F4A7C15u + 0x0123456789ABCDEF").name
    name, at = p.fresh("bytes"), p.fresh("at")
    p.emit(f"unsigned char {name}[16] = {{1, 2, 3, 4, 5, 6, 7, 8, 9}}, *{at} = {name} + ({ex.within(p, 0, 7)});")
    order, constants = byte_order(p, count), p.chance(0.25)
    for place in byte_order(p, count):
        p.emit(f"{at}[{place}] = {p.between(0, 255) if constants else f'{source} >> {8 * order[place]}'};")
    p.emit(f"{name}[{ex.within(p, 0, 15)}] ^= 0x81;")
    operator = p.pick((" | ", " | ", " + ", " ^ "))
    cast = p.pick((f"({word})",) * 6 + (f"({word})(signed char)",))
    loaded = [f"({cast}{at}[{place}] << {8 * shift})" for place, shift in enumerate(byte_order(p, count))]
    moved = [f"(({source} >> {8 * place} & 255) << {8 * shift})" for place, shift in enumerate(byte_order(p, count))]
    for terms in (loaded, moved):
        st.show(p, word, st.declare_scalar(p, word, operator.join(p.random.sample(terms, count))).name)


def tests_in_a_row(p: Program) -> None:
    tested = st.declare_scalar(p, "int", f"{ex.value(p, 'int', 1)} % 12").name

    def bit_test() -> str:
        mask = p.pick((1, 2, 4, 8, 6))
        return f"({tested} & {mask}) {p.pick(('==', '!='))} {p.pick((0, mask, 2))}"

    def comparison() -> str:
        return f"{tested} {p.pick(ex.COMPARISONS)} {p.between(-2, 5)}"

    make = p.pick((bit_test, comparison))
    with p.block(f"if ({p.pick((' && ', ' || ')).join(make() for _ in range(p.between(2, 3)))})"):
        st.output(p)


def table_switch(p: Program) -> None:
    type_name, first = p.scalar_type(), p.between(-2, 1)
    result = st.declare_scalar(p, type_name).name
    with p.block(f"switch ({ex.value(p, 'int', 1)} {p.pick(('& 7', '& 3', '% 9'))})"):
        for label in p.random.sample(range(first, first + 9), p.pick((5, 8, 9))):
            p.emit(f"case {label}: {result} = {ex.constant(p, type_name)}; break;")
        if p.chance(0.7):
            p.emit(f"default: {result} = {ex.constant(p, type_name)};")
    st.show(p, type_name, result)


def one_of_many(p: Program) -> None:
    first = p.pick((0, 0, -3, 60, 1000))
    with p.block(f"switch ({ex.value(p, 'int', 1)} % 70 + {first})"):
        labels = p.random.sample(range(first, first + p.pick((12, 64, 66))), p.between(4, 11))
        with p.block(" ".join(f"case {label}:" for label in labels)):
            st.output(p)


def library_habits(p: Program) -> None:
    """Roots and roundings, rotations and masks by a variable, wide products, and short strings."""
    real = st.declare_scalar(p, p.pick(("float", "double")), f"{ex.scalar(p, False)} % 1000 / 8.0").name
    function = p.pick(("floor", "ceil", "trunc", "sqrt"))
    argument = p.pick((f"{real} * {real} + 1", f"__builtin_fabs({real})")) if function == "sqrt" else real
    st.show(p, "double", f"{p.pick(('', '(float)'))}__builtin_{function}{p.pick(('', 'f'))}({argument})")
    word, width = p.pick((("unsigned", 32), ("unsigned long", 64)))
    x = st.declare_scalar(p, word, f"{ex.value(p, word, 1)} * 0x9E3779B97F4A7C15u").name
    n = st.declare_scalar(p, "unsigned", f"{ex.value(p, 'int', 1)} & {width - 1}").name
    one, other = p.random.sample(("<<", ">>"), 2)
    st.show(p, word, p.pick((f"{x} {one} {n} | {x} {other} (-{n} & {width - 1})", f"{x} & ((({word})1 << {n}) - 1)",
                             f"({word})((unsigned __int128){x} * ~{x} >> 64) ^ {x} * ~{x}")))
    text = p.fresh("text")
    p.emit(f'char {text}[20] = "abcdefghijklmnopq"; {text}[{ex.within(p, 0, 19)}] ^= 1;')
    st.show(p, "int", f'!__builtin_memcmp({text}, "abcdefghijklmnopq", {p.between(1, 17)}) + '
                      f'2 * (int)__builtin_strlen("abc\\0de" + {p.between(0, 5)})')


def like_chains(p: Program) -> None:
    """Several values that a loop carries in the same way."""
    arrays = p.visible(lambda v: len(v.shape) == 1 and v.shape[0] >= 24 and not v.is_struct)
    if not arrays or p.affordable() < 400:
        return
    array, count = p.pick(arrays), p.pick((2, 3, 4, 4, 8))
    names = [st.declare_scalar(p, array.type, str(lane + 1)).name for lane in range(count)]
    step = "{0} / 3 + {1} / 5 - {0} / 7" if array.is_float else p.pick(("({0} >> 3) + {1} + {2}", "({0} >> 1) - {1}"))
    with loops.counted(p, loops.choose_range(p, array.shape[0] - 12)) as i:
        for lane, name in enumerate(names):
            first, second = (f"{array.name}[{i.name} + {at}]" for at in (lane, lane ^ 1))
            formula = step if p.is_c or array.is_float else "{1} * 3 - {2} - {0}"
            p.emit(f"{name} = {formula.format(name, first, second)};")
    for name in names:
        st.show(p, array.type, name)


def uncounted_loop(p: Program) -> None:
    arrays = p.visible(lambda v: len(v.shape) == 1 and p.may_write(v) and not v.is_struct)
    if not arrays:
        return
    to = p.pick(arrays)
    source = p.pick([array for array in arrays if array.type == to.type])
    size = min(to.shape[0], source.shape[0], p.affordable() // 4) - 1
    if size < 2:
        return
    out, read, end, left = (p.fresh(prefix) for prefix in ("out", "in", "end", "n"))
    total = st.declare_scalar(p, to.type, "0").name
    p.emit(f"{p.pick(('int', 'unsigned', 'long', 'unsigned long'))} {left} = {ex.within(p, 1, size)};")
    p.emit(f"{to.type} *{out} = {to.name} + {p.between(0, 1)}, *{read} = {source.name}, *{end} = {read} + {left};")
    head, tail = p.pick(((f"while ({left}--)", "}"), (f"while (--{left} > 0)", "}"), (f"while ({left}-- > 0)", "}"),
                         ("do", f"}} while (--{left});"), ("do", f"}} while (--{left} > 0);"),
                         (f"while ({read} < {end})", "}"), (f"while ({read} != {end})", "}"),
                         ("do", f"}} while ({read} < {end});"), (f"while ({read} + 1 <= {end})", "}"),
                         (f"while ({read} < {end} && {read} < {source.name} + {size // 2})", "}")))
    with p.block(head, tail, trips=size):
        p.emit(p.pick((f"*{out}++ = *{read}++;", f"*{out}++ += *{read}++;", f"{total} += *{read}++;")))
    st.show(p, "long", f"({out} - {to.name}) * 1000 + ({read} - {source.name}) + (long){left}")
    st.show(p, to.type, total)


def last_iteration_or_float_sum(p: Program) -> None:
    three = "3.0f" if p.is_c else "3.0"
    kept = st.declare_scalar(p, p.pick(("int", "float")), "1")
    with loops.counted(p, loops.choose_range(p, p.length - 4)) as i:
        term = f"({i.name} * {i.name} + {ex.scalar(p, False)} % 100)"
        value = f"{kept.name} {p.pick('+-')} {term} / {three}" if kept.is_float else term
        p.emit(f"{kept.name} = {value};")
    st.show(p, kept.type, kept.name)


def bit_by_bit(p: Program) -> None:
    """A bitwise operation as SysY must spell it, or something nearly like one."""
    a, b = (st.declare_scalar(p, "int", f"{ex.value(p, 'int', 1)} {p.pick(('', '% 4096', '* 0 + 77777'))}").name
            for _ in range(2))
    total, weight, i = (st.declare_scalar(p, "int", start).name for start in (p.pick("005"), p.pick("113"), "0"))
    counted = f"{i} < {p.pick((32, 32, 31, 8, 33))}"
    test = p.pick((counted, counted, f"{a} > 0 || {b} > 0", f"{a} != 0 && {b} != 0", a, f"{counted} && {b}"))
    low_a, low_b = p.pick((f"{a} % 2", f"({a} - {a} / 2 * 2)")), f"{b} % 2"
    unit = weight if p.chance(0.8) else "1"
    with p.block(f"while ({test})", trips=33):
        condition = p.pick((f"{low_a} && {low_b}", f"{low_a} == 1 || {low_b} == 1", f"{low_a} != {low_b}",
                            f"{low_a} == {low_b}", f"!{low_a}", f"{low_a} > {low_b}", f"{a} > 2"))
        p.emit(p.pick((f"if ({condition}) {total} = {total} + {unit};",) * 3 +
                      (f"{total} = {total} + {low_a} {p.pick('*+')} {low_b} * {unit};",)))
        p.emit(f"{a} = {a} / 2; {b} = {b} / {p.pick('2222224')}; {i} = {i} + 1;")
        p.emit(f"{weight} = {weight} * {p.pick('2222223')};")
    st.show(p, "int", total)
    p.scope = [variable for variable in p.scope if variable.name not in (a, b, weight, i)]


def like_statements(p: Program) -> None:
    """The same statement for four neighbouring elements, which may overlap what it reads."""
    arrays = p.visible(lambda v: len(v.shape) == 1 and v.shape[0] >= 8 and p.may_write(v) and not v.is_struct)
    if not arrays:
        return
    to = p.pick(arrays)
    source = p.pick([array for array in arrays if array.type == to.type])
    at = st.declare_scalar(p, "int", ex.within(p, 0, min(to.shape[0], source.shape[0]) - 8)).name
    factor = st.declare_scalar(p, to.type).name
    shift, operator = p.pick((0, 0, 1, 4)), p.pick("+-*")
    for lane in byte_order(p, 4):
        place = f"{to.name}[{at} + {lane + shift}]"
        p.emit(f"{place} = {place} {operator} {source.name}[{at} + {lane}] * {factor};")
