"""What the generator knows about the program so far."""
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

FLOAT_TYPES = ("float", "double")
C_INTEGER_TYPES = ("signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
                   "unsigned long")


@dataclass(frozen=True)
class Ranged:
    """An int expression whose value lies between `low` and `high`, both included."""
    text: str
    low: int
    high: int

    def plus(self, offset: int) -> "Ranged":
        text = f"{self.text} {'-' if offset < 0 else '+'} {abs(offset)}" if offset else self.text
        return Ranged(text, self.low + offset, self.high + offset)


def exactly(number: int) -> Ranged:
    return Ranged(str(number), number, number)


@dataclass
class Variable:
    """A scalar or an array. The name may be any lvalue, such as `s.x` or `(*p)`."""
    name: str
    type: str
    shape: tuple[int, ...] = ()  # For a parameter, the first length is the least that a caller provides.
    writable: bool = True
    shared: bool = False  # A caller can see writes to it.
    limits: tuple[int, int] | None = None
    is_counter: bool = False
    is_pointer: bool = False

    @property
    def is_float(self) -> bool:
        return self.type in FLOAT_TYPES

    @property
    def is_struct(self) -> bool:
        return self.type.startswith("struct")

    def ranged(self) -> Ranged:
        assert self.limits
        return Ranged(self.name, *self.limits)


@dataclass
class Function:
    name: str
    result: str
    parameters: list[Variable]
    pure: bool
    cost: int = 1


@dataclass
class Program:
    random: random.Random
    is_c: bool
    side: int  # About the size of a matrix.
    length: int  # About the length of a vector.
    element_types: list[str] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    scope: list[Variable] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    indent: int = 0
    names: int = 0

    function: Function | None = None
    budget: int = 0  # How many statements the current function may run.
    repeats: int = 1  # How often the current statement runs in one call.
    continues: list[str | None] = field(default_factory=list)  # For each loop, how to continue it, if one may.

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def weighted(self, choices: Sequence[tuple[float, T]]) -> T:
        return self.random.choices([item for _, item in choices], [weight for weight, _ in choices])[0]

    def recent(self, choices: Sequence[T]) -> T:
        """Favours the end of the list, so that nearby statements share variables and depend on each other."""
        return self.pick(choices[-3:] if self.chance(0.6) else choices)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def visible(self, wanted: Callable[[Variable], object]) -> list[Variable]:
        return [variable for variable in self.scope if wanted(variable)]

    def may_write(self, variable: Variable) -> bool:
        return variable.writable and not (variable.shared and self.function and self.function.pure)

    def add(self, variable: Variable) -> Variable:
        """Brings a variable into scope, and with a struct its members."""
        self.scope.append(variable)
        for member in self.structs.get(variable.type, []):
            self.add(Variable(f"{variable.name}.{member.name}", member.type, member.shape, shared=variable.shared))
        return variable

    def scalar_type(self) -> str:
        if self.is_c and self.chance(0.5):
            return self.pick(C_INTEGER_TYPES + FLOAT_TYPES)
        return "float" if self.chance(0.15) else "int"

    def affordable(self) -> int:
        """How many times the current statement could still be repeated."""
        assert self.function
        return max(0, self.budget - self.function.cost) // self.repeats

    def emit(self, line: str) -> None:
        self.lines.append("  " * self.indent + line)
        if self.function:
            self.function.cost += self.repeats

    @contextmanager
    def block(self, head: str, tail: str = "}", trips: int = 1) -> Iterator[None]:
        self.emit(f"{head} {{".lstrip())
        visible, repeats = len(self.scope), self.repeats
        self.indent += 1
        self.repeats *= max(trips, 1)
        yield
        self.indent -= 1
        self.repeats = repeats
        del self.scope[visible:]
        self.emit(tail)
