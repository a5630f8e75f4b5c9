"""--bisect, with --break-pass to make a pass miscompile."""
import unittest

from harness import TARGETS, ScratchTest

PROGRAM = """
int depth(int n) {
  if (n < 2) return 1;
  putint(n);
  return depth(n / 2) * depth(n / 3) + 1;
}
int main() {
  putint(depth(getint()));
  return 0;
}
"""


class Bisect(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("p.sy", PROGRAM)

    def test_names_the_pass_and_function_and_shows_the_diff(self):
        for target, label in (("x86_64", "simplify:2"), ("x86_64", "effects"), ("aarch64", "peephole")):
            with self.subTest(label):
                flags = ["--bisect", f"--target={target}", f"--break-pass={label},depth"]
                report = self.sinter(*flags, "p.sy", stdin="20")
                self.assertRegex(report.stdout, f"^The pass '{label}' on functions? .*'depth'")
                self.assertRegex(report.stdout, f"(?s)--- depth before {label}\n.*\n-.*\n\\+")
        self.assertEqual(self.files(), ["p.sy"])

    def test_finds_nothing_in_a_sound_compilation(self):
        for target in TARGETS:
            self.assertIn("behave alike", self.sinter("--bisect", f"--target={target}", "p.sy", stdin="20").stdout)

    def test_blames_a_mandatory_pass_when_no_optional_one_is_needed(self):
        self.assertIn("'regalloc'", self.sinter("--bisect", "--break-pass=regalloc,depth", "p.sy", stdin="20").stdout)

    def test_blames_the_program_first(self):
        self.write("bad.sy", "int a[10];\nint main() { return a[getint()]; }\n")
        report = self.sinter("--bisect", "bad.sy", stdin="10", status=1)
        self.assertRegex(report.stderr, r"bad.sy:2:\d+: error: index 10 is outside a\[10\]")
        self.assertIn("no pass is to blame", report.stdout)

    def test_refuses_what_it_cannot_compare(self):
        self.write("forever.sy", "int main() { while (1) {} }")
        self.refuse("time limit", "--bisect", "--time-limit=1", "forever.sy")
        self.write("wrong.sy", "int main() { return x; }")
        self.refuse("wrong.sy:1:21: error", "--bisect", "wrong.sy")
        self.refuse("standard input", "--bisect", "-xsysy", "-")
        self.refuse("need an executable", "--bisect", "-S", "p.sy")

    def test_the_fault_injection_is_hidden(self):
        self.assertNotIn("break-pass", self.sinter("--help").stdout)


if __name__ == "__main__":
    unittest.main()
