"""Blocks of any statements, and the control flow around them."""
from collections.abc import Callable

from . import expressions as ex
from . import idioms, loops
from . import statements as st
from .model import Program, Variable

MAX_INDENT = 5
LONG_ARM_LINES = 1400


def branch(p: Program) -> None:
    """Conditions repeat now and then, which gives jump threading something to do."""
    test = ex.condition(p, 2)
    for _ in range(p.pick((1, 1, 1, 2))):
        with p.block(f"if ({test})"):
            body(p, 2)
        if p.chance(0.5):
            with p.block("else"):
                body(p, 2)


def chain(p: Program) -> None:
    """A switch in C, and an else-if chain on one value in SysY."""
    count = p.between(3, 9)
    scale = p.pick((1, 1, 1, 37))
    selector = st.declare_scalar(p, "int", f"{ex.value(p, 'int', 1)} % {count + 1} * {scale}").name
    labels = [label * scale for label in p.random.sample(range(-2, count + 1), count)]
    if not p.is_c:
        for index, label in enumerate(labels):
            with p.block(f"{'else ' * bool(index)}if ({selector} == {label})"):
                st.assign(p)
        return
    with p.block(f"switch ({selector})"):
        for head in [f"case {label}:" for label in labels] + ["default:"] * p.between(0, 1):
            with p.block(head):
                st.assign(p)
            if p.chance(0.75):
                p.emit("break;")


def long_arm(p: Program) -> None:
    """A test of one bit round more code than AArch64's shortest branch can jump over."""
    with p.block(f"if ({ex.scalar(p, False)} < 0)"):
        total = st.declare_scalar(p, "int", "getint()").name
        for index in range(LONG_ARM_LINES):
            p.emit(f"{total} = {total} / {1000003 + 2 * index} + {total} * {70001 + index};")
        st.show(p, "int", total)


def general_loop(p: Program) -> None:
    with loops.counted(p, loops.choose_range(p, p.pick((3, 4, 9, p.side, p.length - 4))), may_leave=True):
        body(p, 4)


def halving_loop(p: Program) -> None:
    if p.affordable() < 200:
        return
    name = p.fresh("h")
    p.emit(f"int {name} = {ex.value(p, 'int', 1)};")
    test = f"while ({name} {p.pick(('> 0', '!= 0'))})"
    head, tail = ("do", f"}} {test};") if p.is_c and p.chance(0.5) else (test, "}")
    advance = f"{name} = {name} / {p.pick((2, 2, 3, 10, 16))};"
    with p.block(head, tail, trips=32):
        p.add(Variable(name, "int", writable=False))
        p.continues.append(advance + " ")
        body(p, 2)
        p.continues.pop()
        p.emit(advance)


def tangle(p: Program) -> None:
    """Blocks that jump to each other while fuel lasts, and can be entered at two places: an irreducible cycle."""
    if p.affordable() < 100:
        return
    fuel = p.fresh("fuel")
    labels = [p.fresh("label") for _ in range(p.between(2, 4))]
    p.emit(f"int {fuel} = {ex.within(p, 0, 12)};")
    p.emit(f"if ({ex.condition(p, 0)}) goto {p.pick(labels[1:])};")
    for label in labels:
        with p.block(f"{label}:", trips=12):
            body(p, 2)
        p.emit(f"if ({fuel}-- > 0 && ({ex.condition(p, 0)} || {fuel} & 1)) goto {p.pick(labels)};")


def statement(p: Program) -> None:
    choices: list[tuple[float, Callable[[Program], object]]] = [
        (8, st.assign), (2.5, st.declare_scalar), (2, st.call), (0.5, st.output), (0.5, st.declare_array),
        (1.5 if p.continues else 0.3, st.leave_early), (0.08, st.crowd_registers)]
    if p.is_c:
        choices += [(0.6, st.declare_struct), (0.6, st.copy_struct), (0.7, st.declare_pointer), (0.15, st.give_up)]
    if p.indent < MAX_INDENT:
        weight = 1 / p.indent
        choices += [(5 * weight, branch), (0.7 * weight, chain), (3 * weight, general_loop), (weight, halving_loop),
                    (weight, loops.vector_loops), (0.7 * weight, loops.arithmetic_series),
                    (0.2 * weight, loops.wrapping_counter), (0.5 * weight, idioms.last_iteration_or_float_sum),
                    (0.7 * weight, idioms.bit_by_bit), (0.7 * weight, idioms.like_statements),
                    (0.7 * weight, idioms.like_chains)]
        if p.is_c:
            choices += [(weight, tangle), (0.5 * weight, loops.walk_pointer), (0.7 * weight, loops.touch_bytes),
                        (0.3 * weight, loops.narrow_counter), (0.7 * weight, idioms.join_and_split_bytes),
                        (weight, idioms.tests_in_a_row), (0.7 * weight, idioms.table_switch),
                        (1.5 * weight, idioms.uncounted_loop), (0.5 * weight, idioms.one_of_many),
                        (0.7 * weight, idioms.library_habits)]
    p.weighted(choices)(p)


def body(p: Program, most: int) -> None:
    for _ in range(p.between(1, most)):
        statement(p)
