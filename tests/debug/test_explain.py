"""The page of --explain, in headless Chromium."""
import html
import json
import os
import re
import unittest
from pathlib import Path

from harness import ROOT, TARGETS, ScratchTest

MARKUP = "// </script><script>window.injected = 1</script><!-- <img src=x onerror='window.injected = 1'> \\ \" {data}"
PROGRAM = MARKUP + """
int crowded(int a, int b, int c, int d, int e, int f, int g, int h) {
  int sum = 0;
  while (getint()) {
    sum = sum * a + b / sum;
    putint(c + sum * d + (e - sum) * (f + sum) + g / sum + h % sum);
  }
  return sum;
}
"""


class Explain(ScratchTest):
    def tour(self, name="page_tour.js"):
        """What that script sees on page.html."""
        script = Path(__file__).with_name(name).read_text()
        page = self.folder / "page.html"
        page.write_bytes(page.read_bytes() + f"<script>{script}</script>".encode())
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--window-size=1600,900",
                 f"--user-data-dir={self.folder}/profile"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self.environment = dict(os.environ)
        document = self.command("chromium", *flags, "--dump-dom", page.as_uri()).stdout
        return json.loads(html.unescape(re.search('<pre id="report">(.*?)</pre>', document)[1]))

    def test_steps_through_an_optimised_compilation(self):
        name = "<b>&p.c"
        self.write(name, PROGRAM.replace("\n", "\nint getint(void); void putint(int); ", 1))
        flags = ["-O2", "--target=x86_64", "-S", "-o-", name]
        self.assertEqual(self.sinter("--explain=page.html", *flags).stdout, self.sinter(*flags).stdout)
        self.assertNotRegex(self.read("page.html"), r"<(link|img|iframe)|<script[^>]* src|@import")
        seen = self.tour()
        self.assertEqual((seen["title"], seen["source"][0], seen["wasInjected"]), (name, MARKUP, False))

        steps = seen["steps"]
        landmarks = ["syntax tree", "IR", "promote", "isel", "live ranges", "regalloc", "assembly"]
        self.assertEqual([label for label in steps if label in landmarks], landmarks)
        for label, step in steps.items():
            self.assertTrue(step["purpose"] and step["litAfter"], label)
        promote = steps["promote"]
        self.assertIn("9 promote.variable", promote["statistics"])
        self.assertRegex("\n".join(promote["removed"]), "load")
        self.assertRegex("\n".join(promote["added"]), "phi")
        self.assertRegex("\n".join(promote["litBefore"]), "sdiv")
        self.assertEqual((promote["blocks"], promote["edges"]), (4, 4))
        self.assertRegex("\n".join(steps["assembly"]["litAfter"]), "idiv")
        self.assertRegex("\n".join(steps["live ranges"]["bars"]), r"%\d+ in rbx")
        self.assertRegex("\n".join(steps["live ranges"]["bars"]), r"%\d+ on the stack")

    def test_works_without_graphviz_and_with_bytes_that_are_not_utf8(self):
        source = PROGRAM + "int main() { return crowded(1, 2, 3, 4, 5, 6, 7, 8); } // \u4e2d\u6587\n"
        (self.folder / "p.sy").write_bytes(source.replace("\n", "\r\n").encode("gbk"))
        self.environment["PATH"] = str(self.folder)
        self.assertIn("graphviz", self.sinter("--explain=page.html", "--target=aarch64", "-S", "p.sy").stderr)
        seen = self.tour()
        self.assertEqual(seen["functions"], ["crowded", "main"])
        self.assertIn("Graphviz", seen["steps"]["IR"]["notes"][0])
        self.assertRegex("\n".join(seen["steps"]["live ranges"]["bars"]), r"%\d+ in x\d")

    def test_a_large_function_in_a_program_of_several_files(self):
        same = "static int same(int x) { return x + 1; } int (*keep%d)(int) = same;\n"
        tests = "".join(f"  if (g(x + {n})) x = g(x * {n + 3});\n" for n in range(150))
        self.write("a.h", "\n\nint fromHeader(int x) { return x * 3; }\n")
        self.write("a.c", '#include "a.h"\nint g(int);\nint large(int x) {\n  for (int i = 0; i < x; i++) {\n' + tests +
                   "  }\n  return x;\n}\nint repeats(int a, int b) { return g(a * b) + g(a * b); }\n" + same % 1)
        self.write("b.c", same % 2)
        self.sinter("-O2", "--target=x86_64", "-S", "--explain=page.html", "a.c", "b.c")
        seen = self.tour("page_habits.js")
        self.assertEqual(seen["errors"], [])
        self.assertEqual(seen["addresses"],
                         ["same in a.c/promote", "same in b.c/IR"] + ["fromHeader in a.c/syntax tree"] * 2)
        self.assertEqual(seen["header"], {"title": "a.h", "lit": "int fromHeader(int x) { return x * 3; }"})
        graph = seen["graph"]
        self.assertTrue(graph["blocks"] > 300 and 60 < graph["width"] < graph["zoomedWidth"], graph)
        self.assertEqual((graph["panned"], graph["follows"], graph["fits"]), (30, True, True))
        self.assertTrue(seen["clickedStaysInView"])
        self.assertEqual((seen["followed"], seen["keepsFocus"]), (["3", "4", "3"], [True, True]))
        self.assertLess(*seen["textHeights"])
        self.assertGreater(seen["ranges"]["rows"], 1500)
        self.assertIn("rbx", seen["ranges"]["captions"])
        ((line, operands),) = seen["changedOperands"]
        self.assertEqual(("call" in line, operands), (True, 1))

    def test_accepts_what_the_warning_flags_allow(self):
        self.write("p.c", "twice(n) { return n + n; }")
        for flag in ("-std=gnu89", "-fpermissive"):
            self.sinter("-S", flag, "--explain=page.html", "p.c")
            self.assertIn("twice", self.read("page.html"))

    def test_shows_no_spill_where_there_is_none(self):
        self.write("p.c", "int use(int);\nint f(int a, int b) { return use(a + b) + use(b) + a; }")
        self.sinter("-O2", "-S", "--explain=page.html", "p.c")
        data = json.loads(re.search('application/json">(.*?)</script>', self.read("page.html"))[1])
        (chart,) = (step["ranges"] for step in data["functions"][0]["steps"] if step["kind"] == "ranges")
        self.assertNotIn("", {place for live in chart for _, _, place in live["runs"]})

    def test_charts_a_function_whose_instructions_move_in_memory_after_allocation(self):
        for target in TARGETS:
            self.sinter(f"--target={target}", "-O2", "-S", "--explain=page.html",
                        ROOT / "tests/bench/programs/interpreter.c")
            self.assertIn('"kind":"ranges"', self.read("page.html"))

    def test_keeps_other_files(self):
        self.write("p.sy", "int main() { return x; }")
        self.write("page.html", "older")
        self.refuse("would overwrite", "--explain=p.sy", "p.sy")
        self.refuse("p.sy:1:21: error", "--explain=page.html", "p.sy")
        self.assertEqual(self.read("page.html"), "older")


if __name__ == "__main__":
    unittest.main()
