"""What a SysY program can count on from the library: its stack, its buffers, its timers and its last words."""
import resource
import signal
import subprocess
import unittest

from harness import LEVELS, TARGETS, TIME_LIMIT, ScratchTest, runner


def forbid_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Runtime(ScratchTest):
    def programs(self, source, levels=("-O0",)):
        """The commands that run `source` on each target."""
        self.write("program.sy", source)
        for target in TARGETS:
            for level in levels:
                self.sinter(f"--target={target}", level, "-w", "program.sy", "-o", "program")
                yield [*runner(target), "./program"]

    def test_reading_past_the_end(self):
        source = """int main() { int a[2]; putint(getint()); putch(getch()); putint(getint()); putint(getch());
                    putfloat(getfloat()); putint(getarray(a)); return 0; }"""
        for program in self.programs(source):
            self.assertEqual(self.command(*program, stdin=" \r\n-2147483648;").stdout, "-2147483648;0-10x0p+00")

    def test_more_than_a_buffer_in_and_out(self):
        numbers = " ".join(str(i * 7919 - 100000) for i in range(50000))
        for program in self.programs("int a[50000]; int main() { putarray(getarray(a), a); return 0; }"):
            self.assertEqual(self.command(*program, stdin=f"50000 {numbers}").stdout, f"50000: {numbers}\n")

    def test_a_question_is_shown_before_the_answer_is_read(self):
        for program in self.programs("int main() { putch(63); return getint(); }"):
            with subprocess.Popen(program, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                self.assertEqual(process.stdout.read(1), b"?")
                process.communicate(b"9\n", TIME_LIMIT)
                self.assertEqual(process.returncode, 9)

    def test_a_large_stack(self):
        source = "int main() { int a[200000000]; a[0] = 1; a[199999999] = 2; getarray(a); return a[0] + a[199999999]; }"
        for program in self.programs(source, LEVELS):
            self.command(*program, status=3)

    def test_stack_overflow_says_so_after_the_output(self):
        source = """int descend(int n) { int a[100000]; a[0] = n; descend(n + 1); return getarray(a); }
                    int main() { putint(1); return descend(0); }"""
        for program in self.programs(source, LEVELS):
            done = self.command(*program, status=-signal.SIGSEGV, preexec_fn=forbid_core_files)
            self.assertEqual(done.stdout, "1")
            self.assertIn("stack overflow", done.stderr)

    def test_a_wild_access_is_no_stack_overflow(self):
        for program in self.programs("int a[1]; int main() { int i = getint(); putint(1); a[i] = 1; return a[0]; }"):
            done = self.command(*program, stdin="100000000", status=-signal.SIGSEGV, preexec_fn=forbid_core_files)
            self.assertEqual(done.stdout, "1")
            self.assertIn("invalid memory access", done.stderr)

    def test_timer_lines_only_if_a_timer_ran(self):
        for program in self.programs("int main() { if (getint()) {\nstarttime();\nstoptime(); } return 0; }"):
            self.assertEqual(self.command(*program, stdin="0").stderr, "")
            self.assertRegex(self.command(*program, stdin="1").stderr,
                             r"\ATimer@0002-0003: 0H-\d+M-\d+S-\d+us\nTOTAL: 0H-\d+M-\d+S-\d+us\n\Z")

    def test_a_program_may_take_the_names_of_the_library(self):
        source = """void putch(int c) { putint(c); } int memset(int n) { return n; } int _start = 2;
                    int exit() { return 1; }
                    int main() { int a[999] = {}; putch(65); putarray(1, a); return memset(_start) + exit(); }"""
        for program in self.programs(source, LEVELS):
            self.assertEqual(self.command(*program, status=3).stdout, "651: 0\n")

    def test_clearing_and_copying_arrays_of_every_size(self):
        def function(size):
            values = ", ".join(str(i + 1) for i in range(size))
            return (f"void f{size}() {{ int a[{size}] = {{{values}}}; putarray({size}, a); }}\n"
                    f"void g{size}() {{ int a[{size}] = {{}}; putarray({size}, a); }}\n")
        sizes = [*range(1, 20), 33, 131, 132, 133, 500]
        calls = "".join(f"f{size}(); g{size}();" for size in sizes)
        expected = "".join(f"{n}: {' '.join(str(i + 1) for i in range(n))}\n{n}:{' 0' * n}\n" for n in sizes)
        for program in self.programs("".join(map(function, sizes)) + f"int main() {{ {calls} return 0; }}"):
            self.assertEqual(self.command(*program).stdout, expected)

    def test_an_old_processor_gets_advice(self):
        self.write("three.sy", "int main() { putfloat(getfloat()); return 3; }")
        self.write("three.c", "int main(void) { return 3; }")
        emulator = ["qemu-x86_64", "-cpu", "Nehalem", *runner("x86_64")[1:], "./a.out"]
        for source in "three.sy", "three.c":
            self.sinter("--target=x86_64", source)
            self.assertIn("-march=x86-64", self.command(*emulator, status=1).stderr)
            self.sinter("--target=x86_64", "-march=x86-64", source)
            self.command(*emulator, stdin="1.5", status=3)


if __name__ == "__main__":
    unittest.main()
