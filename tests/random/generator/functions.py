"""Whole functions: general ones, loop kernels and recursions."""
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import control, loops, nests
from . import expressions as ex
from . import statements as st
from .model import Function, Program, Variable


def ranged_parameter(p: Program, high: int) -> Variable:
    return Variable(p.fresh("n"), "int", writable=False, limits=(0, high))


def array_parameter(p: Program, rank: int) -> Variable:
    shape = (p.length - 4,) if rank == 1 else (p.side, p.side + 2)
    return Variable(p.fresh("a"), p.pick(p.element_types), shape, shared=True)


def any_parameter(p: Program) -> Variable:
    if p.chance(0.15):
        return array_parameter(p, p.pick((1, 1, 2)))
    if p.chance(0.15):
        return ranged_parameter(p, p.pick((p.side, p.length - 4)))
    if p.is_c and p.chance(0.15):
        return Variable(p.fresh("s"), p.pick(list(p.structs)))
    if p.is_c and p.chance(0.12):
        return Variable(f"(*{p.fresh('p')})", p.pick(p.element_types), shared=True, is_pointer=True)
    return Variable(p.fresh("x"), p.scalar_type())


@contextmanager
def define(p: Program, function: Function, budget: int) -> Iterator[None]:
    parameters = ", ".join(f"{v.type} {v.name}{'[]' * bool(v.shape)}{st.brackets(v.shape[1:])}"
                           for v in function.parameters) or "void" * p.is_c
    linkage = "static " if p.is_c and function.name != "main" and p.chance(0.75) else ""
    p.function, p.budget = function, budget
    with p.block(f"{linkage}{function.result} {function.name}({parameters})", "}\n"):
        for parameter in function.parameters:
            p.add(parameter)
        yield
    p.function = None
    p.functions.append(function)


def general(p: Program) -> None:
    count = p.between(9, 20) if p.chance(0.1) else p.between(0, 4)
    result = p.pick(list(p.structs)) if p.is_c and p.chance(0.12) else p.scalar_type()
    function = Function(p.fresh("f"), result, [any_parameter(p) for _ in range(count)], pure=p.chance(0.4))
    with define(p, function, p.pick((300, 20000))):
        control.body(p, p.pick((2, 7)))
        if not function.pure and p.chance(0.005):
            control.long_arm(p)
        p.emit(st.result(p))


def kernel(p: Program) -> None:
    rank = p.pick((1, 2))
    parameters = [ranged_parameter(p, p.length - 4 if rank == 1 else p.side) for _ in range(p.between(1, 2))]
    parameters += [array_parameter(p, rank) for _ in range(p.pick((0, 0, 1, 2, 3)))]
    parameters += [Variable(p.fresh("x"), p.pick(p.element_types)) for _ in range(p.between(0, 1))]
    kinds: list[tuple[float, Callable[[Program], None]]] = [(1, loops.nest), (2, nests.textbook_nest),
                                                            (0.3, nests.transposing_nest)]
    if rank == 1:
        kinds = [(6, loops.vector_loops), (1, loops.interleaved), (1, loops.fill_or_copy), (1, loops.arithmetic_series),
                 (1, loops.invariant_work)]
    budget = min(20 * p.side ** 3 + 5000, 2_000_000)
    with define(p, Function(p.fresh("k"), p.pick(p.element_types), parameters, pure=False), budget):
        for _ in range(p.between(1, 2)):
            p.weighted(kinds)(p)
        p.emit(st.result(p))


def recursive(p: Program) -> None:
    """Tail, accumulating or branching recursion, on a depth that always falls."""
    branches = p.weighted([(3, 1), (3, 2), (0.5, 3)])
    depth = ranged_parameter(p, (40, 10, 6)[branches - 1])
    others = [Variable(p.fresh("x"), "int" if p.chance(0.7) else p.scalar_type()) for _ in range(p.between(0, 2))]
    others += [array_parameter(p, 1)] if p.chance(0.2) else []
    result = "int" if p.chance(0.7) else p.scalar_type()
    function = Function(p.fresh("r"), result, [depth, *others], pure=p.chance(0.7))
    saved = p.scope
    if p.chance(0.5):
        p.scope = p.visible(lambda v: not v.writable)

    def again() -> str:
        arguments = [v.name if v.shape or p.chance(0.4) else ex.simple(p, v.type, 1) for v in others]
        return f"{function.name}({', '.join([f'{depth.name} {p.pick(steps)}', *arguments])})"

    steps = ("- 1", "- 1", "- 2", "/ 2")
    with define(p, function, 40):
        p.emit(f"if ({depth.name} < 2) return {ex.value(p, result, 1)};")
        for _ in range(p.between(0, 2)):
            if p.chance(0.5):
                st.assign(p)
            else:
                st.declare_scalar(p)
        if p.chance(0.4):
            p.emit(f"if ({ex.condition(p, 0)}) return {again()}{p.pick(('', ' + 1', ' * 2'))};")
        # A call with effects gets a statement of its own, which fixes its place in the order of evaluation.
        terms = [again() if function.pure else st.declare_scalar(p, result, again()).name for _ in range(branches)]
        terms += [ex.leaf(p, result)] if p.chance(0.6) else []
        p.random.shuffle(terms)
        p.emit("return " + "".join(f"{term} {p.pick('+++-*')} " for term in terms[1:]) + terms[0] + ";")
    p.scope = saved
    function.cost *= (40, 1000, 700)[branches - 1]
