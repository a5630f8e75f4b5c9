"""The options, as a user at a shell or a Makefile meets them."""
import os
import pty
import shutil
import subprocess
import unittest

from harness import ROOT, SINTER, TARGETS, ScratchTest, runner

ECHO = "int main() { putint(getint() + 1); putch(10); return 7; }\n"
LOOP = """
int twice(int x) { return x + x; }
int main() { int i = 0, s = 0, n = getint(); while (i < n) { s = s + twice(i) * 1234567; i = i + 1; } return s; }
"""


class Outputs(ScratchTest):
    def test_default_names(self):
        self.write("in/echo.sy", ECHO)
        self.sinter("in/echo.sy")
        self.sinter("-S", "in/echo.sy")
        self.sinter("-c", "in/echo.sy")
        self.assertEqual(self.files(), ["a.out", "echo.o", "echo.s", "in"])
        self.assertEqual(self.command("./a.out", stdin="41", status=7).stdout, "42\n")

    def test_contest_command_line(self):
        self.write("case.sysy", ECHO)
        self.sinter("case.sysy", "-S", "-o", "case.s", "-O1")
        self.assertEqual(self.read("case.s"), self.sinter("-O2", "-S", "-o", "-", "case.sysy").stdout)

    def test_standard_input(self):
        self.assertIn("main:", self.sinter("-x", "sysy", "-", "-S", "-o", "-", stdin=ECHO).stdout)
        self.sinter("-x", "c", "-", "-o", "three", stdin="#define N 3\nint main(void) { return N; }")
        self.command("./three", status=3)
        self.refuse("needs -x", "-", stdin=ECHO)

    def test_run_passes_on_input_arguments_and_exit_code(self):
        self.write("echo.sy", ECHO)
        self.write("args.c", "#include <stdio.h>\nint main(int n, char **v) { puts(v[2]); return n; }")
        for target in TARGETS:
            self.assertEqual(self.sinter(f"--target={target}", "--run", "echo.sy", stdin="1", status=7).stdout, "2\n")
            done = self.sinter(f"--target={target}", "--run", "args.c", "--", "-S", "a b", status=3)
            self.assertEqual(done.stdout, "a b\n")
        self.assertEqual(self.files(), ["args.c", "echo.sy"])

    def test_sysy_needs_only_as_and_ld_in_whatever_steps_it_is_built(self):
        self.write("echo.sy", ECHO)
        for step, name in ("-S", "echo.s"), ("-c", "echo.o"), ("--emit=ir", "echo.ir"), ("--emit=mir", "echo.mir"):
            self.sinter("echo.sy", step, "-o", name)
            tools = [line.split()[0] for line in self.sinter("-v", name).stderr.splitlines()]
            self.assertEqual(tools[-1], "ld")
            self.assertLessEqual(set(tools), {"as", "ld"})
            self.assertEqual(self.command("./a.out", stdin="4", status=7).stdout, "5\n")

    def test_the_same_input_gives_the_same_bytes(self):
        self.write("loop.sy", LOOP)
        self.write("empty.c", "int main(void) { return 0; }")
        for source in "loop.sy", "empty.c":
            self.sinter("-O2", source, "-o", "first")
            self.sinter("-O2", source, "-o", "second")
            self.assertEqual((self.folder / "first").read_bytes(), (self.folder / "second").read_bytes())

    def test_a_suffix_in_capitals(self):
        self.sinter("--run", self.write("ECHO.SY", ECHO), status=7)
        self.refuse("cannot tell the language", self.write("cplusplus.C", "int main() {}"))

    def test_odd_file_names(self):
        for name in "a b", "quote\"'$(x);", "new\nline", "back\\slash", "名前", "@list", "./-dash":
            self.write(name + ".sy", ECHO)
            self.write(name + ".c", "int main(void) { return 5; }")
            self.sinter("--run", name + ".sy", status=7)
            self.sinter("-c", name + ".c", "-o", name + ".o")
            self.sinter("--run", name + ".o", status=5)


class CPrograms(ScratchTest):
    def test_preprocessor_options(self):
        self.write("include/value.h", "#define VALUE (BASE + 2)\n")
        self.write("main.c", "#include <value.h>\n#ifdef GONE\n#error\n#endif\nint main(void) { return VALUE; }\n")
        flags = ("-I", "include", "-DBASE=40", "-DGONE", "-UGONE", "main.c")
        self.sinter("--run", *flags, status=42)
        self.assertIn("return (40 + 2)", self.sinter("-E", *flags).stdout)
        self.refuse(r"main.c:1:\d+: error: cannot find the header 'value.h'", "main.c")

    def test_several_inputs_archives_and_the_maths_library(self):
        self.write("root.c", "#include <math.h>\nint root(int x) { return (int)pow(x, 0.5); }")
        self.write("main.c", "int root(int);\nint main(void) { return root(81); }")
        for target in TARGETS:
            self.sinter(f"--target={target}", "--run", "main.c", "root.c", status=9)
            self.sinter(f"--target={target}", "-c", "main.c", "root.c")
            self.command("ar", "rcs", f"lib{target}.a", "root.o")
            self.sinter(f"--target={target}", "main.o", "-L.", f"-l{target}", "-o", "linked")
            self.command(*runner(target), "./linked", status=9)
        self.refuse("-o names one file", "-c", "main.c", "root.c", "-o", "both.o")

    def test_c_may_call_and_replace_the_sysy_library(self):
        self.write("mix.c", """#include <stdio.h>
            int getint(void); void putint(int);
            void putch(int c) { printf("<%c>", c); }
            int main(void) { printf("a"); putint(getint()); putch('b'); return 0; }""")
        for target in TARGETS:
            self.assertEqual(self.sinter(f"--target={target}", "--run", "mix.c", stdin="5").stdout, "a5<b>")

    def test_every_input_gets_its_errors(self):
        self.write("a.c", "int a = ;")
        self.write("b.c", "int b = ;")
        self.refuse(r"(?s)a.c:1:9: error.*b.c:1:9: error", "-c", "a.c", "b.c")

    def test_as_cc_in_a_makefile(self):
        self.write("value.h", "#define VALUE 3\n")
        self.write("main.c", '#include <stdio.h>\n#include "value.h"\nint main(void) { return VALUE; }\n')
        self.write("Makefile", "CFLAGS = -std=c11 -O2 -g -Wall -Wextra -Wno-unused-parameter -Wshadow -pedantic"
                               " -fPIE -pipe -MMD -MP\nLDLIBS = -lm\nmain: main.o\n-include main.d\n")
        self.command("make", f"CC={SINTER}")
        self.command("./main", status=3)
        self.assertEqual(self.read("main.d").split(), ["main.o:", "main.c", "value.h", "value.h:"])
        self.assertEqual(self.sinter("-MM", "main.c").stdout.split(), ["main.o:", "main.c", "value.h"])

    def test_rules_when_compiling_and_linking_at_once(self):
        self.write("main.c", "int main(void) { return 0; }\n")
        self.sinter("-MMD", "main.c", "-o", "program")
        self.assertEqual(self.read("program.d"), "program: main.c\n")

    def test_rules_asked_for_through_wp_spare_the_source(self):
        source = "int main(void) { return 0; }\n"
        self.write("main.c", source)
        self.write("rules.d", "older: rule\n")
        self.sinter("-Wp,-MMD,rules.d", "-c", "main.c")
        self.assertEqual(self.read("main.c"), source)
        self.assertEqual(self.read("rules.d"), "main.o: main.c\n")

    def test_syntax_only_writes_nothing(self):
        self.write("main.c", "int main(void) { return 0; }\n")
        before = self.files()
        self.sinter("-fsyntax-only", "-c", "main.c", "-o", "main.o")
        self.assertEqual(self.files(), before)


class Messages(ScratchTest):
    def test_help_and_version(self):
        self.assertIn("--stop-after=PASS", self.sinter("--help").stdout)
        self.assertRegex(self.sinter("--version").stdout, r"^sinter \d+\.\d+\.\d+\n$")

    def test_the_manuals_cover_every_option(self):
        lines = [line.split() for line in self.sinter("--help").stdout.splitlines() if line.startswith("  -")]
        flags = [words[0].split("=")[0].split("[")[0].split("<")[0] for words in lines]
        manual = (ROOT / "docs/command-line.md").read_text()
        self.assertEqual([flag for flag in flags if f"`{flag}" not in manual], [])

    def test_bad_options(self):
        self.write("echo.sy", ECHO)
        self.refuse("unknown option '--frobnicate'", "--frobnicate", "echo.sy")
        self.refuse("unknown target 'mips'", "--target=mips", "echo.sy")
        self.refuse("does not suit", "--target=aarch64", "-march=x86-64", "echo.sy")
        self.refuse("unknown pass 'nope'", "--stop-after=nope", "echo.sy")
        self.refuse("mandatory", "--disable-pass=two-address", "echo.sy")
        self.refuse("need a .ir or .mir file", "--run-pass=peephole", "echo.sy")
        self.refuse("no input file")
        self.assertEqual(self.files(), ["echo.sy"])

    def test_warning_options(self):
        self.write("warn.sy", "int f() {}\nint main() { return f(); }\n")
        self.assertIn("warning:", self.sinter("-S", "warn.sy").stderr)
        self.assertEqual(self.sinter("-S", "-w", "warn.sy").stderr, "")
        self.refuse(r"warn.sy:1:\d+: error:", "-c", "-Werror", "warn.sy")
        self.assertNotIn("warn.o", self.files())

    def test_colour_only_on_a_terminal_and_without_no_color(self):
        self.write("bad.sy", "int main() { return x; }\n")
        self.assertNotIn("\x1b", self.sinter("bad.sy", status=1).stderr)
        for no_color, coloured in ("", True), ("1", False):
            ours, theirs = pty.openpty()
            subprocess.run([SINTER, "bad.sy"], cwd=self.folder, stderr=theirs, env={**os.environ, "NO_COLOR": no_color})
            self.assertEqual(b"\x1b[" in os.read(ours, 4096), coloured)
            os.close(ours)
            os.close(theirs)

    def test_a_compiler_without_its_library_says_so(self):
        self.write("echo.sy", ECHO)
        shutil.copy(SINTER, self.folder / "alone")
        self.assertIn("build or install sinter again", self.command("./alone", "echo.sy", status=1).stderr)


class LookingInside(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("loop.sy", LOOP)

    def test_list_passes(self):
        names = [line.split()[0] for line in self.sinter("--list-passes").stdout.splitlines()]
        self.assertEqual(len(names), len(set(names)))
        self.assertLess(names.index("copy-prop"), names.index("copy-prop:2"))
        self.assertNotIn("peephole", self.sinter("--list-passes", "-O0").stdout)

    def test_statistics_and_times(self):
        self.assertRegex(self.sinter("-O2", "-S", "--stats", "loop.sy").stderr, r"\A(\d+ [a-z0-9.-]+\n)+\Z")
        self.assertRegex(self.sinter("-O2", "-S", "--time-passes", "loop.sy").stderr, r"(?s)ms .* isel\n.* total\n")

    def test_a_bare_name_disables_every_run(self):
        def passes_run(disabled):
            return self.sinter("-O2", "-S", "--time-passes", f"--disable-pass={disabled}", "loop.sy").stderr.split()
        self.assertNotIn("copy-prop:2", passes_run("copy-prop"))
        self.assertNotIn("copy-prop:2", passes_run("copy-prop:2"))
        self.assertIn("copy-prop", passes_run("copy-prop:2"))

    def test_print_changed(self):
        everything = self.sinter("-S", "--print-changed", "loop.sy").stderr
        self.assertRegex(everything, r"--- twice before isel\n\+\+\+ twice after isel\n@@")
        only_main = self.sinter("-S", "--print-changed=main", "loop.sy").stderr
        self.assertIn("main after frame", only_main)
        self.assertNotIn("twice after", only_main)
        self.assertIn("no function is named", self.sinter("-S", "--print-changed=nope", "loop.sy").stderr)

    def test_remarks(self):
        self.assertRegex(self.sinter("-O2", "-S", "--remarks", "loop.sy").stderr, r"loop.sy:3:\d+: remark: .*twice")

    def test_a_pass_refuses_the_wrong_form(self):
        self.sinter("--emit=mir", "loop.sy", "-o", "final.mir")
        self.sinter("--emit=ir", "loop.sy", "-o", "loop.ir")
        self.refuse(r"final.mir:\d+:1: error: .*the form 'ssa'.*\n.*machine @", "--run-pass=peephole", "final.mir")
        self.refuse(r"loop.ir:1:1: error: .*needs machine IR", "--run-pass=peephole", "loop.ir")
        self.refuse("already past", "--emit=ir", "final.mir")

    def test_a_file_for_another_target_is_refused(self):
        self.sinter("--target=aarch64", "--emit=ir", "loop.sy", "-o", "loop.ir")
        self.refuse("loop.ir:1:1: error: this file is for --target=aarch64", "--target=x86_64", "-S", "loop.ir")
        self.sinter("--run", "loop.ir", stdin="0")


if __name__ == "__main__":
    unittest.main()
