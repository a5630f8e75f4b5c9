"""The .ir and .mir files here were written by the first release, from the sources beside them. They must always open.

Never refresh them. passes.txt is that release's list of passes, any of which a file's resume line may name.
"""
import unittest

from harness import ROOT, TARGETS, ScratchTest, runner

HERE = ROOT / "tests/released"


class TextForms(ScratchTest):
    def test_each_file_compiles_and_runs(self) -> None:
        for target in TARGETS:
            files = sorted(HERE.glob(f"*.{target}.*"))
            self.assertGreater(len(files), 8)
            for path in files:
                with self.subTest(file=path.name):
                    self.sinter("--verify-each", path, "-o", "program")
                    expected = (HERE / f"{path.name.split('.')[0]}.out").read_text()
                    self.assertEqual(self.command(*runner(target), "./program").stdout, expected)

    def test_a_resume_line_may_name_any_ssa_pass(self) -> None:
        labels = (HERE / "passes.txt").read_text().split()
        body = "function i32 @main() {\nb0:\n  return 0\n}\n"
        for label in labels[:labels.index("isel")]:
            with self.subTest(label=label):
                self.write("old.ir", f"// resume: -O2 --start-after={label} --disable-pass={label}\n{body}")
                self.assertIn("main:", self.sinter("-S", "old.ir", "-o", "-").stdout)


if __name__ == "__main__":
    unittest.main()
