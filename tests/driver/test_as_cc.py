"""What configure scripts, CMake and Makefiles ask of a C compiler: its flags, its answers and its libraries."""
import unittest

from harness import SINTER, TARGETS, ScratchTest, runner

MAIN = "int main(void) { return 0; }\n"
DEEP = """
int f(int n) { int a[64]; a[n % 64] = n; if (n == 0) return 0; return f(n - 1) + a[n % 64] - n; }
int main() { putint(f(getint())); return 3; }
"""


class Sources(ScratchTest):
    def test_no_option_replaces_a_source(self) -> None:
        self.write("main.c", MAIN)
        for victim in "a.sy", "a.sysy", "a.c", "a.h", "a.S":
            self.write(victim, "kept")
            (self.folder / "link").unlink(missing_ok=True)
            (self.folder / "link").symlink_to(victim)
            for flags in (("-o",), ("-S", "-o"), ("-S", "--explain"), ("-c", "-MD", "-MF"), ("-M", "-o"),
                          ("--emit=ir", "-o"), ("-Xlinker", "-Map", "-Xlinker")):
                for name in victim, "link":
                    self.refuse("would overwrite a source file", *flags, name, "main.c")
            self.refuse("would overwrite", f"-Wl,-Map={victim}", "main.c")
            self.refuse("would overwrite", f"-Wa,-al={victim}", "main.c")
            self.assertEqual(self.read(victim), "kept")

    def test_preprocessing_may_replace_a_source_that_is_no_input(self) -> None:
        self.write("used.h", "int kept;\n")
        self.write("made.c", "older")
        self.write("main.c", '#include "used.h"\n')
        self.sinter("-E", "-P", "main.c", "-o", "made.c")
        self.refuse("would overwrite the input 'used.h'", "-E", "main.c", "-o", "used.h")
        self.assertEqual((self.read("made.c"), self.read("used.h")), ("int kept;\n", "int kept;\n"))


class Flags(ScratchTest):
    def test_flags_that_would_be_dropped_are_refused_by_name(self) -> None:
        self.write("main.c", MAIN)
        for flag in "-ffast-math", "-fshort-enums", "-ftrapv", "-fexceptions", "-fsanitize=address", "-mavx512f", "-C":
            self.refuse(f"'{flag}'", "-c", flag, "main.c")

    def test_code_flags_reach_the_assembly_from_source_and_from_ir(self) -> None:
        self.write("a.c", "int n = 1; void g(char *); int f(void) { char b[16]; g(b); return n; }")
        self.sinter("--target=x86_64", "--emit=ir", "a.c", "-o", "a.ir")
        for flag, sign in [("-fPIC", "n@GOTPCREL"), ("-ffunction-sections", ".text.f"), ("-fdata-sections", ".data.n"),
                           ("-fno-omit-frame-pointer", "%rsp, %rbp"), ("-fstack-protector", "__stack_chk_fail")]:
            for source in "a.c", "a.ir":
                words = ("--target=x86_64", "-O2", "-S", "-o-", source)
                self.assertNotIn(sign, self.sinter(*words).stdout)
                self.assertIn(sign, self.sinter(*words, flag).stdout)
        self.sinter("--emit=mir", "a.c", "-o", "a.mir")
        self.refuse("too late", "-S", "-fPIC", "a.mir")

    def test_a_prefix_map_hides_the_folder(self) -> None:
        source = self.write("a.c", "const char *name = __FILE__; int f(void) { return 0; }")
        self.assertIn(str(self.folder), self.sinter("-g", "-S", "-o-", source).stdout)
        mapped = self.sinter("-g", "-S", "-o-", f"-ffile-prefix-map={self.folder}=.", source).stdout
        self.assertNotIn(str(self.folder), mapped)

    def test_colour_on_request(self) -> None:
        self.assertIn("\x1b[", self.sinter("-E", "-fdiagnostics-color=always", "-", stdin="#warning").stderr)

    def test_response_files(self) -> None:
        self.write("a b.c", "int main(void) { return A + B; }")
        self.write("inner", "-DB=2\r\n")
        self.write("outer", '-DA=1 @inner\n"a b.c"\n')
        self.sinter("--run", "@outer", status=3)
        self.write("inner", "@outer")
        self.refuse("leads back to itself", "@outer")

    def test_questions(self) -> None:
        self.assertEqual(self.sinter("--target=arm64", "-dumpmachine").stdout, "aarch64-linux-gnu\n")
        version = self.sinter("-E", "-P", "-", stdin="__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__").stdout.split()
        self.assertEqual(self.sinter("-dumpversion").stdout.strip().split("."), version)
        self.assertIn("libraries: =", self.sinter("-print-search-dirs").stdout)
        self.assertRegex(self.sinter("--print-file-name=libc.so").stdout, "^/.*/libc.so\n")
        self.assertRegex(self.sinter("--print-file-name", "libc.so").stdout, "^/.*/libc.so\n")
        self.assertEqual(self.sinter("--print-prog-name", "no-such-tool").stdout, "no-such-tool\n")
        self.assertIn("GNU ld", self.sinter("-Wl,--version").stdout)


class Linking(ScratchTest):
    def test_a_shared_library_with_a_version_script(self) -> None:
        self.write("lib.c", "int count = 1; int hook(void) { return 1; } int inner(void) { return 100; }\n"
                            "int use(void) { return inner() + hook() * 10 + count; }")
        self.write("lib.map", "V1 { global: use; hook; count; local: *; };")
        self.write("main.c", "extern int count; int use(void); int hook(void) { return 2; }\n"
                             "int inner(void) { return 0; } int main(void) { count = 3; return use(); }")
        for target in TARGETS:
            self.sinter(f"--target={target}", "-O2", "-shared", "lib.c", "-o", "libuse.so.1", "-Wl,-soname,libuse.so.1",
                        "-Xlinker", "--version-script", "-Xlinker", "lib.map")
            self.sinter(f"--target={target}", "-rdynamic", "main.c", "libuse.so.1", "-Wl,-rpath,.")
            self.command(*runner(target), "./a.out", status=123)

    def test_without_the_standard_libraries(self) -> None:
        self.write("main.c", "int puts(const char *); void _start(void) { puts(0); }")
        self.refuse("undefined reference to `puts'", "-nostdlib", "main.c")
        self.sinter("-nostdlib", "main.c", "-lc")

    def test_assembler_options(self) -> None:
        self.write("a.s", ".data\n.long VALUE\n.if VALUE != 5\n.err\n.endif\n")
        self.sinter("-c", "-Wa,--defsym,VALUE=5", "a.s")
        self.sinter("-c", "-Xassembler", "--defsym=VALUE=6", "a.s", status=1)

    def test_sysy_has_its_stack_and_its_crash_report_with_any_flag(self) -> None:
        self.write("deep.sy", DEEP)
        for target in TARGETS:
            for flag in "-lm", "-pthread", "-fstack-protector-all":
                done = self.sinter(f"--target={target}", "--run", "deep.sy", flag, stdin="200000", status=3)
                self.assertEqual(done.stdout, "0")
        self.write("crash.sy", "int a[1]; int main() { putint(4); return a[getint()]; }")
        done = self.sinter("--run", "crash.sy", "-lm", stdin="-2000000000", status=139)
        self.assertEqual(done.stdout, "4")
        self.assertIn("invalid memory access", done.stderr)

    def test_an_old_processor_gets_advice_however_the_code_is_linked(self) -> None:
        self.write("main.c", MAIN)
        old_processor = (*(runner("x86_64") or ["qemu-x86_64"]), "-cpu", "Nehalem", "./a.out")
        self.sinter("--target=x86_64", "-c", "main.c")
        self.command("ar", "rcs", "libmain.a", "main.o")
        for code in "main.o", "libmain.a":
            self.sinter("--target=x86_64", code)
            self.assertIn("-march=x86-64", self.command(*old_processor, status=1).stderr)
        self.sinter("--target=x86_64", "-march=x86-64", "main.c")
        self.command(*old_processor)

    def test_a_cmake_project(self) -> None:
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.20)
            project(demo C)
            find_library(MATHS m REQUIRED)
            add_library(part SHARED part.c)
            set_target_properties(part PROPERTIES VERSION 1.2 C_STANDARD 11)
            add_executable(demo main.c)
            target_link_libraries(demo part ${MATHS})""")
        self.write("part.c", "int part(void) { return 4; }")
        self.write("main.c", "int part(void); int main(void) { return part(); }")
        self.command("cmake", "-S.", "-Bout", "-GNinja", f"-DCMAKE_C_COMPILER={SINTER}", "-DCMAKE_BUILD_TYPE=Release")
        self.command("cmake", "--build", "out")
        self.command("out/demo", status=4)


if __name__ == "__main__":
    unittest.main()
