"""Random tensor programs agree with the same work written as C loops. TENSOR_SEEDS says how many to try.

The C form is as plain as can be: each operand and each operator fills an array of its own, from left to right.
"""
import math
import os
import random
import unittest
from dataclasses import dataclass, replace

from compare import judge, reference
from harness import LEVELS, TARGETS, ScratchTest

SEEDS = range(int(os.environ.get("TENSOR_SEEDS", 12)))
EXTENTS = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 33, 48, 67, 130]
LARGEST_FLOAT = 1e9  # Any float within this converts to int.
LARGEST_INT = 2**31

# Both forms share these, which are valid SysY and valid C. The C form passes a tensor by its first element.
HELPERS = """
int state = 1;
int draw() { state = state * 1103515245 + 12345; return state / 65536 % 10; }
"""
C_PRELUDE = """
int printf(const char*, ...);
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define SHOW(t, n, format) do { printf("%d:", n); FOR(i, n) printf(format, t[i]); printf("\\n"); } while (0)
"""


@dataclass(frozen=True)
class Value:
    """`text` is its SysY. `array` points to its elements in C. A scalar has the empty shape."""
    text: str
    array: str
    element: str
    shape: tuple
    bound: float

    @property
    def count(self):
        return math.prod(self.shape)

    def at(self, index):
        return f"{self.array}[{index if self.shape else 0}]"


def brackets(numbers):
    return "".join(f"[{number}]" for number in numbers)


class Program:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.extents = self.rng.sample(EXTENTS, 2)
        self.sysy_top, self.sysy, self.c_top, self.c = [HELPERS], [], [C_PRELUDE, HELPERS], []
        self.names = 0
        self.variables = {}
        self.globals = []
        shapes = [(rows, columns) for rows in self.extents for columns in self.extents]
        for shape in shapes * 2 + [(2, *self.rng.choice(shapes))]:
            self.declare(shape)
        for _ in range(10):
            self.statement()
        for variable in self.variables.values():
            self.show(variable)

    def new_name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def new_array(self, element, count):
        name = self.new_name("t")
        self.c_top.append(f"{element} {name}[{count}];")
        return name

    def declare(self, shape):
        element = self.rng.choice(["int", "float"])
        name = self.new_name("v")
        variable = self.variables[name] = Value(name, self.new_array(element, math.prod(shape)), element, shape, 10)
        declaration = f"tensor {element} {name}{brackets(shape)};"
        if self.rng.random() < 0.5:
            self.globals.append(name)
            self.sysy_top.append(declaration)
        else:
            self.sysy.append(declaration)
        subscripts = [f"i / {math.prod(shape[depth + 1:])} % {extent}" for depth, extent in enumerate(shape)]
        self.sysy.append(f"{{ int i = 0; while (i < {variable.count}) {{ {name}{brackets(subscripts)} = draw();"
                         " i = i + 1; } }")
        self.c.append(f"FOR(i, {variable.count}) {variable.array}[i] = draw();")

    def view(self, shape, names):
        """A variable, or the part of one, that has this shape. None if there is none."""
        fitting = [self.variables[name] for name in names]
        fitting = [each for each in fitting if each.shape[len(each.shape) - len(shape):] == shape]
        if not fitting:
            return None
        whole = self.rng.choice(fitting)
        subscripts = [self.rng.randrange(extent) for extent in whole.shape[:len(whole.shape) - len(shape)]]
        offset = sum(index * math.prod(whole.shape[depth + 1:]) for depth, index in enumerate(subscripts))
        return replace(whole, text=whole.text + brackets(subscripts), array=f"({whole.array} + {offset})", shape=shape)

    def computed(self, text, element, shape, bound, formula):
        value = Value(text, self.new_array(element, math.prod(shape)), element, shape, bound)
        self.c.append(f"FOR(i, {value.count}) {value.array}[i] = {formula};")
        return self.in_range(value)

    def in_range(self, value):
        if value.element == "int":
            return replace(value, bound=min(value.bound, LARGEST_INT))
        if value.bound <= LARGEST_FLOAT:
            return value
        scale = f"{value.bound / 100:e}"
        return self.computed(f"({value.text} / {scale})", "float", value.shape, 101, f"{value.at('i')} / {scale}f")

    def operand(self, shape):
        view = self.view(shape, self.variables)
        return self.computed(view.text, view.element, shape, view.bound, view.at("i"))

    def constant(self):
        text = self.rng.choice(["2", "3", "7", "0.5", "1.25"])
        return self.computed(text, "float" if "." in text else "int", (), float(text), text)

    def call_with_effect(self):
        """A scalar whose evaluation changes an element of a global tensor."""
        victim = self.view((), self.globals)
        if not victim:
            return self.constant()
        name = self.new_name("change")
        self.sysy_top.append(f"int {name}() {{ {victim.text} = draw(); return draw(); }}")
        self.c.append(f"{victim.at(0)} = draw();")
        return self.computed(f"{name}()", "int", (), 10, "draw()")

    def call_for_tensor(self, shape):
        """The function takes an address, so it reads its argument as it is after the other argument."""
        argument = self.view((2, *shape), self.variables)
        if not argument:
            return self.operand(shape)
        scalar = self.expression((), 1)
        name, element, row = self.new_name("make"), self.rng.choice(["int", "float"]), self.rng.randrange(2)
        self.sysy_top.append(f"tensor {element} {name}(tensor {argument.element} rows[]{brackets(shape)}, int n)"
                             f" {{ return rows[{row}] / (n * n % 5 + 5); }}")
        number = f"(int){scalar.at(0)}"
        formula = f"{argument.array}[{row * math.prod(shape)} + i] / ({number} * {number} % 5 + 5)"
        return self.computed(f"{name}({argument.text}, {scalar.text})", element, shape, argument.bound, formula)

    def product(self, shape, depth):
        inner = self.rng.choice(self.extents)
        left, right = self.expression((shape[0], inner), depth), self.expression((inner, shape[1]), depth)
        element = min(left.element, right.element)  # "float" wins.
        result = self.new_array(element, math.prod(shape))
        self.c.append(f"FOR(i, {shape[0]}) FOR(j, {shape[1]}) FOR(k, {inner}) {result}[i * {shape[1]} + j] +="
                      f" {left.array}[i * {inner} + k] * {right.array}[k * {shape[1]} + j];")
        bound = left.bound * right.bound * inner
        return self.in_range(Value(f"({left.text} @ {right.text})", result, element, shape, bound))

    def binary(self, shape, depth):
        shapes = self.rng.choice([(shape, shape), (shape, shape), (shape, ()), ((), shape)])
        left, right = (self.expression(each, depth) for each in shapes)
        element = min(left.element, right.element)
        op = self.rng.choice("+-*")
        bound = left.bound * right.bound if op == "*" else left.bound + right.bound
        return self.computed(f"({left.text} {op} {right.text})", element, shape, bound,
                             f"{left.at('i')} {op} {right.at('i')}")

    def division(self, shape, depth):
        """No square plus one is 0 or -1, even if it wraps."""
        left, root = self.expression(shape, depth), self.operand(self.rng.choice([shape, ()]))
        element = min(left.element, root.element)
        op = self.rng.choice("/%" if element == "int" else "/")
        return self.computed(f"({left.text} {op} ({root.text} * {root.text} + 1))", element, shape, left.bound,
                             f"{left.at('i')} {op} ({root.at('i')} * {root.at('i')} + 1)")

    def expression(self, shape, depth):
        roll = self.rng.random()
        if not shape and roll < 0.6:
            return self.constant() if roll < 0.4 else self.call_with_effect()
        if depth == 0 or roll < 0.15:
            return self.operand(shape)
        if roll < 0.45 and len(shape) == 2:
            return self.product(shape, depth - 1)
        if roll < 0.55:
            return self.call_for_tensor(shape) if shape else self.constant()
        if roll < 0.62:
            value = self.expression(shape, depth - 1)
            return self.computed(f"(-{value.text})", value.element, shape, value.bound, f"-{value.at('i')}")
        return self.division(shape, depth - 1) if roll < 0.72 else self.binary(shape, depth - 1)

    def statement(self):
        name = self.rng.choice(list(self.variables))
        whole = self.variables[name]
        shape = whole.shape[self.rng.choice([0, 0, 0, 1]):]
        value = self.expression(() if self.rng.random() < 0.05 else shape, self.rng.randint(1, 3))
        if value.element == "int" and value.bound > LARGEST_FLOAT:
            value = self.computed(f"{value.text} % 1009", "int", value.shape, 1009, f"{value.at('i')} % 1009")
        bound = max(value.bound, whole.bound)
        if self.rng.random() < 0.2 and shape:
            name = self.new_name("v")
            target = whole = Value(name, self.new_array(whole.element, math.prod(shape)), whole.element, shape, bound)
            self.sysy.append(f"tensor {target.element} {name}{brackets(shape)} = {value.text};")
        else:
            target = self.view(shape, [name])
            self.sysy.append(f"{target.text} = {value.text};")
        self.c.append(f"FOR(i, {target.count}) {target.array}[i] = {value.at('i')};")
        self.variables[name] = replace(whole, bound=bound)

    def show(self, variable):
        function, spelling = ("putarray", " %d") if variable.element == "int" else ("putfarray", " %a")
        self.sysy.append(f"{function}({variable.count}, {variable.text});")
        self.c.append(f'SHOW({variable.array}, {variable.count}, "{spelling}");')

    def sources(self):
        return ("\n".join([*top, "int main() {", *body, "return 0;", "}", ""])
                for top, body in [(self.sysy_top, self.sysy), (self.c_top, self.c)])


class Tensors(ScratchTest):
    def test_tensors_agree_with_loops(self):
        for seed in SEEDS:
            tensors, loops = Program(seed).sources()
            source = self.write("tensors.sy", tensors)
            expected = reference(self.write("loops.c", loops), self.folder)
            self.assertEqual(expected.status, 0, expected.errors)
            extra = ["--checked"] if seed % 5 == 0 else ["-g"] if seed % 5 == 1 else []
            for target, level in [(TARGETS[0], "-O2"), (TARGETS[seed % len(TARGETS)], LEVELS[seed % 2])]:
                with self.subTest(seed=seed, target=target, level=level):
                    verdict = judge(source, self.folder, expected, target, [level, "--verify-each", *extra])
                    self.assertEqual(verdict.problem, "", verdict.detail)


if __name__ == "__main__":
    unittest.main()
