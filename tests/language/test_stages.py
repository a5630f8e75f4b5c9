"""--emit=tokens lists what the scanner sees, and LLVM turns --emit=llvm into programs with the right results."""
import re
import unittest

from harness import LEVELS, ROOT, TARGETS, ScratchTest, runner

PROGRAMS = ["sysy/tensors.sy", "sysy/many_arguments.sy", "sysy/nan_condition.sy", "sysy/redefined_library.sy",
            "c/atomics.c", "c/bit_fields.c", "c/builtins.c", "c/complex_numbers.c", "c/gnu_syntax.c",
            "c/inline_assembly.c", "c/struct_order.c", "c/variable_arrays.c", "c/wide_numbers.c"]


class Tokens(ScratchTest):
    def test_each_kind_with_its_position(self):
        self.write("a.sy", "int for = 0x1F; // for\n  putf(\"%f\", 1e3 <= --for);")
        listed = self.sinter("--emit=tokens", "a.sy").stdout.splitlines()
        self.assertEqual(listed[:5], ["1:1 keyword int", "1:5 identifier for", "1:9 punctuator =", "1:11 integer 0x1F",
                                      "1:15 punctuator ;"])
        self.assertEqual(listed[7:13], ['2:8 string "%f"', "2:12 punctuator ,", "2:14 float 1e3", "2:18 punctuator <=",
                                        "2:21 punctuator -", "2:22 punctuator -"])

    def test_system_headers_are_left_out(self):
        self.write("a.c", "#include <stdio.h>\nchar c = 'x';\n")
        listed = self.sinter("--emit=tokens", "a.c").stdout.splitlines()
        self.assertEqual([line.split()[2] for line in listed], ["char", "c", "=", "'x'", ";"])

    def test_a_stray_character_is_an_error(self):
        self.write("a.sy", "int a = `;")
        self.refuse("a.sy:1:9: error", "--emit=tokens", "a.sy")


class Llvm(ScratchTest):
    def check_program(self, source, target, level):
        flags = re.match(r"// flags: (.*)|", source.read_text())[1] or ""
        self.sinter(f"--target={target}", level, "-w", *flags.split(), "--emit=llvm", source, "-o", "program.ll")
        self.command("opt-19", "-O1", "program.ll", "-o", "program.bc")
        self.command("llc-19", "-relocation-model=pic", "-filetype=obj", "program.bc", "-o", "program.o")
        self.sinter(f"--target={target}", "program.o", "-pthread", "-o", "program")
        done = self.command(*runner(target), "./program", status=None)
        self.assertEqual(f"{done.stdout}\n{done.returncode}".split(), source.with_suffix(".out").read_text().split())

    def test_programs_keep_their_results(self):
        for name in PROGRAMS:
            for target in TARGETS:
                for level in LEVELS:
                    with self.subTest(name=name, target=target, level=level):
                        self.check_program(ROOT / "tests/programs" / name, target, level)


if __name__ == "__main__":
    unittest.main()
