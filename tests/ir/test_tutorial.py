"""The pass of docs/tutorial-ssa.md compiles, links into the compiler, and does what the page says."""
import unittest

import tutorials
from harness import ROOT

PASS = "midend/scalar/absorb.cpp"
TABLE = "midend/passes.h"
PIPELINE = "midend/pipeline.cpp"


@unittest.skipIf((ROOT / PASS).exists(), "the tutorial has been followed in this tree")
class Tutorial(tutorials.TutorialTest):
    page = (ROOT / "docs/tutorial-ssa.md").read_text()

    def insert_before(self, text: str, place: str, addition: str) -> str:
        self.assertIn(place, text)
        return text.replace(place, addition + place, 1)

    def test_following_it(self) -> None:
        self.create_files()
        table = self.insert_before((ROOT / TABLE).read_text(), "#include", self.block_after("add this include"))
        self.write(TABLE, self.insert_before(table, "// clang-format on", self.block_after("add this row")))
        self.write(PIPELINE, self.insert_before((ROOT / PIPELINE).read_text(), "jumpThread,", "absorb, "))
        self.build_compiler("midend/CMakeFiles/sinter_midend.dir/pipeline.cpp.o", PASS, PIPELINE)
        self.assertIn("absorb", self.command("./sinter", "--list-passes").stdout)

        golden = self.write("tests/ir/absorb.expected", "")
        self.command("./sinter", "--test", "tests/ir/absorb.ir", "--verify-each", "--update")
        _, first, second = golden.read_text().split("function ")
        self.assertIn("return %0", first)
        self.assertIn("and i32 %3, %2", second)
        self.assertTrue(second.endswith("\n1 absorb.and\n"))

        done = self.command("./sinter", "-O2", "--stats", "--emit=ir", "tests/ir/absorb.ir", "-o", "-")
        self.assertIn("absorb.and", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
