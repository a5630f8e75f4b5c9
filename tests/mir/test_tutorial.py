"""The pass of docs/tutorial.md compiles, links into the compiler, and does what the page says."""
import re
import shlex
import unittest

from harness import ROOT, SINTER, ScratchTest

PAGE = (ROOT / "docs/tutorial.md").read_text()
PASS = "backend/passes/ssa/self_cancel.cpp"
PIPELINE = "backend/pipeline.cpp"
TEST = "tests/mir/x86_64/self-cancel.zero.mir"


def block_after(words):
    return re.search(re.escape(words) + r".*?```\w*\n(.*?)```", PAGE, re.DOTALL)[1]


@unittest.skipIf((ROOT / PASS).exists(), "the tutorial has been followed in this tree")
@unittest.skipUnless((SINTER.parent / "build.ninja").exists(), "it needs the libraries of a Ninja build")
class Tutorial(ScratchTest):
    def build_command(self, target):
        """The words of the command with which the build makes `target`."""
        line = self.command("ninja", "-C", SINTER.parent, "-t", "commands", "-s", target).stdout
        return shlex.split(line.strip().removeprefix(": && ").removesuffix(" && :"))

    def run_in_build(self, words):
        self.command("env", "-C", SINTER.parent, *words)

    def build_compiler(self):
        """The new objects come before the libraries, so the pipeline in those is left out."""
        flags = self.build_command("backend/CMakeFiles/sinter_backend.dir/pipeline.cpp.o")
        objects = []
        for source in (PASS, PIPELINE):
            objects.append(self.folder / f"{source}.o")
            self.run_in_build([*flags[:flags.index("-MD")], f"-I{self.folder}", "-c", self.folder / source,
                               "-o", objects[-1]])
        link = self.build_command("sinter")
        output = link.index("-o")
        self.run_in_build([*link[:output], *objects, "-o", self.folder / "sinter", *link[output + 2:]])

    def test_following_it(self):
        for name in re.findall(r"^Create `(.*)`:$", PAGE, re.MULTILINE):
            self.write(name, block_after(f"Create `{name}`"))
        next_row = '    {"machine-licm",'
        table = (ROOT / PIPELINE).read_text().replace(next_row, block_after("add this row") + next_row, 1)
        self.write(PIPELINE, block_after("add this include") + table)
        self.build_compiler()
        self.assertIn("self-cancel", self.command("./sinter", "--list-passes").stdout)

        golden = self.write(TEST.replace(".mir", ".expected"), "")
        self.command("./sinter", "--test", TEST, "--verify-each", "--update")
        _, first, second = golden.read_text().split("machine @")
        self.assertIn("%1:g32 = imm.32 0", first)
        self.assertIn("%1:g32 = sub.32 %0, %0", second)
        self.assertTrue(second.endswith("\n1 self-cancel.zero\n"))

        done = self.command("./sinter", "--run-pass=self-cancel", "-x", "mir", "-", stdin=block_after("`diff` block"))
        self.assertIn("%1:g32 = imm.32 0", done.stdout)


if __name__ == "__main__":
    unittest.main()
