"""Source at each documented limit compiles, and source far past it gets one error."""
import unittest

from harness import ScratchTest

MILLION = 1_000_000


def main(body):
    return f"int main() {{ int x = getint(); {body} return x; }}\n"


SHAPES = {  # How to write it at a size, a size that is within the limit, and the message
    "parentheses": (lambda n: main(f"x = {'(' * n}x{')' * n};"), 9_990, "brackets are nested more than 10000 deep"),
    "blocks": (lambda n: main("{" * n + "}" * n), 9_990, "brackets are nested more than 10000 deep"),
    "ifs": (lambda n: main("if (x) " * n + ";"), 9_990, "nested more than 100000? deep"),
    "signs": (lambda n: main(f"x = {'- ' * n}x;"), 99_990, "nested more than 100000 deep"),
    "terms": (lambda n: main(f"x = x{'+x' * n};"), 99_990, "chains more than 100000 operators"),
    "arms": (lambda n: main("if (x) ; else " * n + ";"), 99_990, "nested more than 100000 deep"),
    "dimensions": (lambda n: main(f"int a{'[1]' * n};"), 9_990, "more than 10000 levels"),
}


class Limits(ScratchTest):
    def test_within_the_limits(self):
        for name, (write, size, _) in SHAPES.items():
            with self.subTest(name):
                self.write("deep.sy", write(size))
                self.sinter("-O2", "-S", "deep.sy")
                self.assertIn("main:", self.read("deep.s"))

    def test_past_the_limits(self):
        for name, (write, _, message) in SHAPES.items():
            with self.subTest(name):
                self.write("deep.sy", write(MILLION))
                errors = self.sinter("-S", "deep.sy", status=1).stderr
                self.assertRegex(errors, rf"^deep\.sy:1:\d+: error: .*{message}")
                self.assertEqual(errors.count("error:"), 1)

    def test_nested_loops(self):
        self.write("deep.sy", main("while (getint()) " * 256 + ";"))
        self.sinter("-O2", "-S", "deep.sy")
        self.write("deep.sy", main("while (getint()) " * 257 + ";"))
        self.refuse("loops are nested more than 256 deep", "-S", "deep.sy")

    def test_chains_that_only_c_has(self):
        for body, message in ((f"x{'=x' * MILLION};", "chains more"), (f"x{',x' * MILLION};", "chains more"),
                              (f"int {'*' * MILLION}p;", "more than 10000 levels"),
                              ("x ? " * MILLION + "x" + " : x" * MILLION + ";", "nested more")):
            with self.subTest(body[:8]):
                self.write("deep.c", f"void f(int x) {{ {body} }}\n")
                self.refuse(message, "-S", "deep.c")

    def test_types_that_double_at_each_step(self):
        steps = "".join(f"typedef void (*{t}{i + 1})({t}{i}, {t}{i});\n" for i in range(100) for t in "AB")
        self.write("deep.c", f"typedef void (*A0)(), (*B0)(int);\n{steps}A100 both; B100 both;\n")
        self.assertIn("both", self.sinter("--emit=ir", "deep.c").stdout)

    def test_a_huge_array_of_zeros_takes_no_room(self):
        self.write("huge.sy", "int a[400000000] = {1, 2};" + main("int b[100000000] = {x}; x = a[x] + b[x];"))
        self.sinter("-O2", "huge.sy", "-o", "huge")
        self.assertLess((self.folder / "huge").stat().st_size, MILLION)

    def test_a_file_with_zero_bytes(self):
        (self.folder / "wide.sy").write_text(main(""), encoding="utf-16")
        self.refuse(r"wide\.sy:1:1: error: .*UTF-16", "wide.sy")


if __name__ == "__main__":
    unittest.main()
