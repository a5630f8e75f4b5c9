"""Straight-line statements, declarations and calls."""
from math import prod

from . import expressions as ex
from .model import FLOAT_TYPES, Program, Variable


def brackets(shape: tuple[int, ...]) -> str:
    return "".join(f"[{size}]" for size in shape)


def show(p: Program, type_name: str, text: str) -> None:
    if p.function and p.function.pure:
        return  # Its calls may be operands, whose order C leaves open.
    p.emit(f"{'show_real' if type_name in FLOAT_TYPES else 'show'}({text});")


def target(p: Program, arrays: bool) -> Variable | None:
    choices = p.visible(lambda v: p.may_write(v) and bool(v.shape) == arrays and not v.is_struct)
    return p.recent(choices) if choices else None


def declare_scalar(p: Program, type_name: str | None = None, initial: str | None = None) -> Variable:
    type_name = type_name or p.scalar_type()
    name = p.fresh("v")
    p.emit(f"{type_name} {name} = {initial or ex.value(p, type_name, p.between(0, 2))};")
    return p.add(Variable(name, type_name))


def declare_array(p: Program) -> None:
    shape = p.pick([(p.between(1, 8),), (p.between(2, 4), p.between(2, 4)), (p.length,)])
    if prod(shape) > p.affordable():
        return
    array = Variable(p.fresh("t"), p.pick(p.element_types), shape)
    head = f"{array.type} {array.name}{brackets(shape)}"
    if len(shape) == 1 and p.chance(0.3):
        index = p.fresh("i")
        p.emit(f"{head};")
        p.emit(f"int {index} = 0;")
        with p.block(f"while ({index} < {shape[0]})", trips=shape[0]):
            p.emit(f"{array.name}[{index}] = {index} * {ex.leaf(p, array.type)};")
            p.emit(f"{index} = {index} + 1;")
    else:
        count = p.between(1, min(prod(shape), p.pick((6, 40))))
        array.writable = p.chance(0.7)
        values = [ex.leaf(p, array.type) if array.writable and p.chance(0.2) else ex.constant(p, array.type)
                  for _ in range(count)]
        p.emit(f"{head} = {{{', '.join(values)}}};")
    p.add(array)


def declare_struct(p: Program) -> None:
    type_name = p.pick(list(p.structs))
    name = p.fresh("s")
    values = [f".{m.name}{'[0]' * len(m.shape)} = {ex.leaf(p, m.type)}" for m in p.structs[type_name]]
    p.emit(f"{type_name} {name} = {{{', '.join(values)}}};")
    p.add(Variable(name, type_name))


def assign(p: Program) -> None:
    variable = target(p, p.chance(0.6 if p.continues else 0.25))
    if not variable:
        declare_scalar(p)
        return
    place = ex.element(p, variable)
    value = ex.value(p, variable.type, p.between(1, 3))
    operator = p.pick("++-*" if variable.is_float or not p.is_c else "++-*^|&")
    if p.chance(0.45):
        p.emit(f"{place} = {value};")
    elif p.is_c and p.chance(0.6):
        p.emit(f"{place}{p.pick(('++', '--'))};" if p.chance(0.2) else f"{place} {operator}= {value};")
    else:
        p.emit(f"{place} = {place} {operator} {value};")


def call(p: Program) -> None:
    assert p.function
    callees = [f for f in p.functions if f.cost < p.affordable() and (f.pure or not p.function.pure)]
    if not callees:
        return
    callee = p.pick(callees)
    text = ex.call(p, callee)
    if not text:
        return
    if p.is_c and p.chance(0.1):
        other = p.pick([f for f in p.functions if f is callee or (f.parameters == callee.parameters
                                                                  and f.result == callee.result and f.pure)])
        text = text.replace(callee.name, f"({ex.condition(p, 0)} ? {callee.name} : {other.name})", 1)
    if callee.result == "void" or p.chance(0.1):
        p.emit(f"{text};")
    else:
        declare_scalar(p, callee.result, text)


def result(p: Program) -> str:
    """A return statement whose value depends on most of the variables that are in scope."""
    assert p.function
    type_name = p.function.result
    if type_name == "void":
        return "return;"
    if type_name in p.structs:
        return f"return {p.recent(p.visible(lambda v: v.type == type_name)).name};"
    terms = [ex.value(p, type_name, 1)]
    for variable in p.visible(lambda v: not v.shared and not v.is_struct and not v.limits)[-30:]:
        text = ex.element(p, variable)
        terms.append(f"whole({text})" if variable.is_float and type_name not in FLOAT_TYPES else text)
    return "return " + "".join(term + p.pick((" + ", " - ")) for term in terms[1:]) + terms[0] + ";"


def leave_early(p: Program) -> None:
    exits = [result(p)]
    if p.continues and p.continues[-1] is not None:
        exits += ["break;", "break;", f"{p.continues[-1]}continue;", f"{p.continues[-1]}continue;"]
    rare = f"{ex.leaf(p, 'int')} % {p.between(2, 9)} == 1"
    with p.block(f"if (({ex.condition(p, 1)}) && {rare})" if p.chance(0.6) else f"if ({rare})"):
        p.emit(p.pick(exits))


def give_up(p: Program) -> None:
    """A call that never returns, on a path that is never taken."""
    if p.function and not p.function.pure:
        limit = p.between(0, 9)
        with p.block(f"if (getint() > {limit})"):
            p.emit("exit(3);" if limit % 2 else "quit();")  # Only the first is declared not to return.
            assign(p)


def output(p: Program) -> None:
    if p.function and not p.function.pure and p.repeats < 40:
        type_name = p.scalar_type()
        show(p, type_name, ex.value(p, type_name, 1))


def copy_struct(p: Program) -> None:
    structs = p.visible(lambda v: v.is_struct and p.may_write(v))
    if structs:
        to = p.recent(structs)
        first, second = (p.pick(p.visible(lambda v: v.type == to.type)).name for _ in range(2))
        p.emit(f"{to.name} = {first};" if p.chance(0.6) else f"{to.name} = {ex.condition(p, 0)} ? {first} : {second};")


def declare_pointer(p: Program) -> None:
    """A pointer to one of two objects, which from then on can be changed under either name."""
    first = target(p, p.chance(0.4))
    if not first:
        return
    second = p.pick([v for v in p.scope if v.type == first.type and p.may_write(v)])
    name = p.fresh("p")
    p.emit(f"{first.type}* {name} = {ex.condition(p, 0)} ? &{ex.element(p, first)} : &{ex.element(p, second)};")
    p.add(Variable(f"(*{name})", first.type, shared=first.shared or second.shared))


def crowd_registers(p: Program) -> None:
    """Many values that stay live across a call, and then change places."""
    type_name = p.scalar_type()
    live = [declare_scalar(p, type_name, ex.simple(p, type_name, 1)) for _ in range(p.between(8, 34))]
    call(p)
    for variable in live:
        p.emit(f"{variable.name} = {p.pick(live).name} {p.pick('+-')} {p.pick(live).name};")
