"""`sinter --test` itself."""
import unittest

from harness import ScratchTest

ECHO = "int main() { putint(getint()); return 7; }\n"


class Runner(ScratchTest):
    def summary(self, *words, status=0):
        return self.sinter("--test", *words, status=status).stdout.splitlines()[-1]

    def test_programs_run_on_both_targets_at_both_levels(self):
        self.write("cases/deep/echo.sy", ECHO)
        self.write("cases/deep/echo.in", "5")
        self.write("cases/deep/echo.out", "5 \r\n7")
        self.write("cases/helper.sy", "not a case")
        self.assertEqual(self.summary("cases"), "4 passed, 0 failed")
        self.assertEqual(self.summary("cases/deep/echo.sy", "--target=aarch64"), "2 passed, 0 failed")
        self.assertEqual(self.summary("cases", "-O2", "-march=x86-64"), "1 passed, 0 failed")

    def test_a_failure_shows_a_diff_and_update_spares_out_files(self):
        self.write("echo.sy", ECHO)
        self.write("echo.out", "1\n7\n")
        report = self.sinter("--test", ".", "--update", "-O0", "--target=x86_64", status=1).stdout
        self.assertRegex(report, r"FAIL echo.sy \(x86_64 -O0\).*\n--- echo.out\n\+\+\+ actual\n@@ .*\n-1\n\+0\n 7\n")
        self.assertEqual(self.read("echo.out"), "1\n7\n")

    def test_update_fills_the_golden_files_that_exist(self):
        self.write("echo.sy", ECHO)
        self.write("echo.aarch64.s", "")
        self.write("sub/bad.sy", "int main() { return x; }\n")
        self.write("sub/bad.err", "")
        self.assertEqual(self.summary(".", status=1), "0 passed, 2 failed")
        self.summary(".", "--update")
        self.assertEqual(self.summary("."), "2 passed, 0 failed")
        assembly = self.sinter("--target=aarch64", "-O2", "-S", "-o-", "echo.sy").stdout
        self.assertEqual(self.read("echo.aarch64.s"), assembly)
        self.assertRegex(self.read("sub/bad.err"), "^bad.sy:1:21: error: ")
        self.assertEqual(self.files(), ["echo.aarch64.s", "echo.sy", "sub"])

    def test_update_keeps_a_golden_file_when_the_compiler_fails(self):
        self.write("bad.sy", "int main() { return x; }\n")
        self.write("bad.x86_64.s", "older\n")
        self.assertEqual(self.summary(".", "--update", status=1), "0 passed, 1 failed")
        self.assertEqual(self.read("bad.x86_64.s"), "older\n")

    def test_the_language_can_be_given(self):
        self.write("signs.c", "int main() { putint(--1); return 0; }")
        self.write("signs.out", "1\n0\n")
        for words in ("-x", "sysy", "."), (".", "-x", "sysy"):
            self.assertEqual(self.summary(*words), "4 passed, 0 failed")

    def test_expected_results_without_a_source_are_named(self):
        self.write("echo.sy", ECHO)
        self.write("echo.out", "0\n7\n")
        self.sinter("echo.sy", "-o", "a.out")
        orphans = ["ecoh.aarch64.s", "ecoh.err", "ecoh.expected", "ecoh.out"]
        for name in orphans:
            self.write(name, "")
        warnings = self.sinter("--test", ".", "-O0").stderr.splitlines()
        self.assertEqual([line.split("'")[1] for line in warnings], orphans)

    def test_flags_line(self):
        self.write("value.c", "// flags: -DVALUE=9 -O2\nint main(void) { return VALUE; }\n")
        self.write("value.out", "9\n")
        self.assertEqual(self.summary("."), "2 passed, 0 failed")
        self.write("value.c", "// flags: --nope\n")
        self.assertIn("unknown option '--nope'", self.sinter("--test", ".", status=1).stdout)

    def test_a_pass_test_shows_its_statistics(self):
        self.write("self.mir", "// flags: --target=x86_64 --run-pass=copy-prop --stats\n"
                               "declare void @f()\nmachine @f physical {\nb0:\n  rdi = copy.64 rdi\n  ret\n}\n")
        self.write("self.expected", "")
        self.summary(".", "--update")
        self.assertTrue(self.read("self.expected").endswith("b0:\n  ret\n}\n1 copy-prop.redundant\n"))

    def test_hangs_and_crashes_fail_one_check(self):
        self.write("hang.c", "int main(void) { for (volatile int on = 1; on;) {} return 0; }\n")
        self.write("crash.c", "#include <stdlib.h>\nint main(void) { abort(); }\n")
        self.write("hang.out", "0\n")
        self.write("crash.out", "134\n")
        report = self.sinter("--test", ".", "--time-limit=5", "-O0", "--target=x86_64", status=1).stdout
        self.assertIn("ran past the time limit of 5 s", report)
        self.assertIn("was killed by signal 6", report)

    def test_finding_nothing_is_a_failure(self):
        self.assertEqual(self.summary(".", status=1), "0 passed, 0 failed")
        self.refuse("cannot read 'missing'", "--test", "missing")


if __name__ == "__main__":
    unittest.main()
