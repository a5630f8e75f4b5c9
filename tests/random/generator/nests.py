"""Nests as textbooks write them: plain ranges, and subscripts that are one counter give or take one.

Interchange, tiling, distribution and unroll-and-jam give up on most of what loops.py writes. They take these on, and
whether they may then depends on the offsets, the directions and the aliasing that chance has picked.
"""
from contextlib import ExitStack

from . import expressions as ex
from . import statements as st
from .loops import Range, counted
from .model import Program, Ranged, Variable, exactly

MAX_WORK = 600_000


class Nest:
    def __init__(self, p: Program) -> None:
        self.p = p
        self.type = p.pick(p.element_types)
        arrays = p.visible(lambda v: v.type == self.type and v.writable and v.shape and v.shape[-1] >= p.side)
        matrices = [array for array in arrays if len(array.shape) == 2]
        self.arrays = p.random.sample(matrices, 2) + matrices[-2:] + [p.pick(arrays) for _ in range(p.between(0, 2))]
        self.bounds = p.visible(lambda v: v.limits == (0, p.side))
        self.shift_chance = p.pick((0, 0.15, 0.4))
        self.counters: list[Variable] = []

    def span(self, size: int) -> Range:
        """Leaves a margin at both ends for the offsets."""
        p = self.p
        end = exactly(size - p.between(1, 2))
        if size == p.side and self.bounds and p.chance(0.6):
            end = p.pick(self.bounds).ranged().plus(-1)
        start = exactly(1)
        if self.counters and self.counters[-1].type == "int" and p.chance(0.06):
            start = self.counters[-1].ranged()
        return Range(start, end, p.weighted([(12, 1), (2, -1), (0.6, 2)]))

    def subscript(self, counter: Variable) -> Ranged:
        return counter.ranged().plus(self.p.pick((-1, 1)) if self.p.chance(self.shift_chance) else 0)

    def access(self, array: Variable, order: list[Variable]) -> str:
        p = self.p
        chosen = [self.subscript(counter) for counter in (order * 3)[-len(array.shape):]]
        if len(array.shape) == 3:
            chosen[0] = exactly(p.between(0, 2))
        if len(array.shape) == 1 and array.shape[0] >= p.side ** 2 and len(order) > 1:
            row = p.pick([str(p.side), *(bound.name for bound in self.bounds)])
            return f"{array.name}[({self.subscript(order[-2]).text}) * {row} + {chosen[0].text}]"
        return array.name + "".join(f"[{subscript.text}]" for subscript in chosen)

    def shuffled(self) -> list[Variable]:
        return self.p.random.sample(self.counters, len(self.counters))

    def product(self, near: Variable, order: list[Variable]) -> str:
        """One to three reads, of which some are neighbours of the element being written."""
        p = self.p
        reads = [self.access(near, order) if p.chance(0.3) else self.access(p.pick(self.arrays), self.shuffled())
                 for _ in range(p.between(1, 3))]
        return "".join(f"{read} {p.pick('++-*')} " for read in reads[1:]) + reads[0]

    def update(self, array: Variable, order: list[Variable]) -> None:
        p = self.p
        place, value = self.access(array, order), self.product(array, order)
        guard = ""
        if len(self.counters) > 1 and p.chance(0.12):
            first, second = self.shuffled()[:2]
            guard = f"if ({p.pick((f'{first.name} {p.pick(ex.COMPARISONS)} {second.name}', f'{value} > {place}'))}) "
        p.emit(f"{guard}{place} = {p.pick(('', f'{place} + ', f'{place} * 3 - '))}{value};")

    def innermost(self, size: int, total: Variable) -> None:
        p = self.p
        array, outer = p.pick(self.arrays), list(self.counters)
        style = p.weighted([(5, "perfect"), (2, "around"), (2, "accumulate"), (1, "total")])
        place = self.access(array, outer)
        if style == "around":
            p.emit(f"{place} = {p.pick(('0', self.product(array, outer)))};")
        if style == "accumulate":
            total = st.declare_scalar(p, self.type, p.pick(("0", place)))
        with counted(p, self.span(size)) as counter:
            self.counters.append(counter)
            if style in ("accumulate", "total"):
                p.emit(f"{total.name} = {total.name} + {self.product(array, self.shuffled())};")
            else:
                self.update(array, outer if style == "around" and p.chance(0.7) else self.shuffled())
            if p.chance(0.2):
                self.update(p.pick(self.arrays), self.shuffled())
            self.counters.pop()
        if style == "accumulate":
            p.emit(f"{place} = {total.name};")
        if style == "around" and p.chance(0.4):
            self.update(p.pick(self.arrays), outer)


def transposing_nest(p: Program) -> None:
    """Reads by columns what it writes by rows, which no interchange mends and tiling does."""
    nest = Nest(p)
    with counted(p, nest.span(p.side)) as row, counted(p, nest.span(p.side)) as column:
        written, read = nest.arrays[0], p.pick(nest.arrays[:2] + nest.arrays[1:])
        p.emit(f"{nest.access(written, [row, column])} = {nest.access(read, [column, row])} + {row.name};")


def textbook_nest(p: Program) -> None:
    nest = Nest(p)
    total = st.declare_scalar(p, nest.type, "1")
    sizes = [p.side, p.side]
    if p.chance(0.5):
        sizes.insert(p.pick((0, 0, 1)), min(p.side, MAX_WORK // p.side ** 2))
    with ExitStack() as loops:
        for size in sizes[:-1]:
            nest.counters.append(loops.enter_context(counted(p, nest.span(size))))
        nest.innermost(sizes[-1], total)
