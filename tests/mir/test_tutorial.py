"""The pass of docs/tutorial.md compiles, links into the compiler, and does what the page says."""
import unittest

import tutorials
from harness import ROOT

PASS = "backend/passes/ssa/self_cancel.cpp"
PIPELINE = "backend/pipeline.cpp"
TEST = "tests/mir/x86_64/self-cancel.zero.mir"


@unittest.skipIf((ROOT / PASS).exists(), "the tutorial has been followed in this tree")
class Tutorial(tutorials.TutorialTest):
    page = (ROOT / "docs/tutorial.md").read_text()

    def test_following_it(self) -> None:
        self.create_files()
        next_row = '    {"machine-licm",'
        table = (ROOT / PIPELINE).read_text().replace(next_row, self.block_after("add this row") + next_row, 1)
        self.write(PIPELINE, self.block_after("add this include") + table)
        self.build_compiler("backend/CMakeFiles/sinter_backend.dir/pipeline.cpp.o", PASS, PIPELINE)
        self.assertIn("self-cancel", self.command("./sinter", "--list-passes").stdout)

        golden = self.write(TEST.replace(".mir", ".expected"), "")
        self.command("./sinter", "--test", TEST, "--verify-each", "--update")
        _, first, second = golden.read_text().split("machine @")
        self.assertIn("%1:g32 = imm.32 0", first)
        self.assertIn("%1:g32 = sub.32 %0, %0", second)
        self.assertTrue(second.endswith("\n1 self-cancel.zero\n"))

        example = self.block_after("`diff` block")
        done = self.command("./sinter", "--run-pass=self-cancel", "-x", "mir", "-", stdin=example)
        self.assertIn("%1:g32 = imm.32 0", done.stdout)


if __name__ == "__main__":
    unittest.main()
