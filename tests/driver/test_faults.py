"""When the machine or the input lets it down, the compiler says so, keeps older outputs, and leaves nothing behind."""
import os
import resource
import shutil
import signal
import stat
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import SINTER, TARGETS, TIME_LIMIT, ScratchTest, runner

FOREIGN = next(target for target in TARGETS if runner(target))
OLDER = "an older output\n"


class FaultTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("ok.sy", "int main() { return 3; }\n")
        self.write("ok.c", "int main(void) { return 3; }\n")
        self.write("out", OLDER)
        self.tools = self.folder.parent / "tools"
        self.tools.mkdir()

    def assert_untouched(self):
        self.assertEqual(self.read("out"), OLDER)
        self.assertEqual(self.files(), ["ok.c", "ok.sy", "out"])

    def keep_only_tools(self, *names):
        for name in names:
            (self.tools / name).symlink_to(shutil.which(name) or name)
        self.environment["PATH"] = str(self.tools)

    def fake_tool(self, name, script):
        (self.tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / name).chmod(0o755)
        self.environment["PATH"] = f"{self.tools}:{os.environ['PATH']}"


class Outputs(FaultTest):
    def test_full_disk(self):
        for mode in ["-S"], ["-c"], []:
            self.refuse("No space left", *mode, "ok.sy", "-o", "/dev/full")
        with open("/dev/full", "w") as full:
            done = subprocess.run([SINTER, "-S", "ok.sy", "-o", "-"], cwd=self.folder, stdout=full, stderr=full)
        self.assertEqual(done.returncode, 1)

    def test_disk_that_fills_up_midway(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
        for mode in ["-S"], ["-c"], []:
            self.refuse("cannot write", *mode, "ok.sy", "-o", "out", preexec_fn=limit_files)
            self.assert_untouched()

    def test_unwritable_output(self):
        self.refuse("cannot write 'missing/out': No such file", "ok.sy", "-o", "missing/out")
        self.refuse("cannot write 'out/x': Not a directory", "-S", "ok.sy", "-o", "out/x")
        self.refuse(r"cannot write '\.': Is a directory", "-S", "ok.sy", "-o", ".")
        self.assert_untouched()

    def test_missing_temporary_folder(self):
        self.environment["TMPDIR"] = str(self.folder / "missing")
        self.refuse("cannot make a temporary folder", "ok.sy", "-o", "out")
        self.assert_untouched()

    def test_an_output_never_overwrites_an_input(self):
        before = self.read("ok.sy")
        (self.folder / "soft").symlink_to("ok.sy")
        (self.folder / "hard").hardlink_to(self.folder / "ok.sy")
        for output in "ok.sy", "./ok.sy", "soft", "hard":
            self.refuse("would overwrite the input", "-S", "ok.sy", "-o", output)
        self.write("source.s", before)
        self.refuse("would overwrite the input", "-S", "-x", "sysy", "source.s")
        self.assertEqual(self.read("ok.sy"), before)

    def test_the_preprocessor_never_overwrites_the_source(self):
        source = "int main(void) { return 0; }\n"
        self.write("main.c", source)
        self.write("other.c", "int other;\n")
        self.write("words", "include other.c")
        for flags in ("-I", "@words"), ("-D@words",), ("-MMD", "-o", "@words"), ("-Wp,other.c",):
            self.sinter(*flags, "-c", "main.c", status=None)
            self.assertEqual((self.read("main.c"), self.read("other.c")), (source, "int other;\n"), flags)

    def test_pipes_and_links_are_written_through(self):
        os.mkfifo(self.folder / "pipe")
        with ThreadPoolExecutor() as pool:
            received = pool.submit(self.read, "pipe")
            self.sinter("-S", "ok.sy", "-o", "pipe")
        self.assertIn("main:", received.result())
        self.assertTrue(stat.S_ISFIFO((self.folder / "pipe").stat().st_mode))
        (self.folder / "link").symlink_to("out")
        self.sinter("-S", "ok.sy", "-o", "link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(self.read("out"), received.result())

    def test_parallel_runs_in_one_folder(self):
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: self.sinter("ok.sy", "-o", "out"), range(24)))
        self.command("./out", status=3)
        self.assertEqual(self.files(), ["ok.c", "ok.sy", "out"])


class Inputs(FaultTest):
    def test_missing_file_and_folder(self):
        (self.folder / "folder.sy").mkdir()
        self.refuse("cannot read 'missing.sy': No such file", "missing.sy", "-o", "out")
        self.refuse("is a folder", "folder.sy", "-o", "out")
        self.refuse("cannot tell the language", "out")
        self.assertEqual(self.read("out"), OLDER)

    def test_binary_file(self):
        binary = SINTER.read_bytes()[:20000]
        for name in "x.sy", "x.c", "x.ir", "x.mir", "x.s", "x.o":
            (self.folder / name).write_bytes(binary)
            self.refuse("error", name, "-o", "out")
        self.assertEqual(self.read("out"), OLDER)

    def test_endless_file(self):
        self.refuse("larger than the limit", "-x", "sysy", "/dev/zero", "-o", "out")
        self.refuse("larger than the limit", "-x", "c", "/dev/zero", "-o", "out")
        self.assert_untouched()


class Tools(FaultTest):
    def test_a_missing_tool_is_named_with_its_package(self):
        self.keep_only_tools()
        self.refuse("cannot find 'as'; install the package binutils", "ok.sy", "-o", "out")
        self.refuse("-linux-gnu-as'; install the package binutils-.*-linux-gnu", f"--target={FOREIGN}", "ok.sy")
        self.keep_only_tools("as", f"{FOREIGN}-linux-gnu-as", f"{FOREIGN}-linux-gnu-ld")
        self.refuse("cannot find 'ld'; install the package binutils", "ok.sy", "-o", "out")
        self.refuse("cannot find 'gcc'; install the package gcc", "ok.c", "-o", "out")
        self.refuse("install the package qemu-user", f"--target={FOREIGN}", "--run", "ok.sy")
        self.assert_untouched()

    def test_a_failing_tool(self):
        for tool in "ld", "as":
            self.fake_tool(tool, 'for last; do :; done; echo partial > "$last"; echo broken >&2; exit 9')
            self.refuse(f"broken\n.*'{tool}' exited with code 9", "ok.sy", "-o", "out")
        self.fake_tool("as", "kill -9 $$")
        self.refuse("'as' was killed by signal 9", "ok.sy", "-o", "out")
        self.assert_untouched()

    def test_a_failing_emulator(self):
        self.fake_tool(f"qemu-{FOREIGN}", "echo broken >&2; exit 1")
        self.refuse("broken", f"--target={FOREIGN}", "--run", "ok.sy")

    def test_an_undefined_function(self):
        self.refuse("undefined reference to .gone", "-x", "c", "-", "-o", "out",
                    stdin="int gone(void); int main(void) { return gone(); }")
        self.assert_untouched()


class Interrupts(FaultTest):
    def start(self, *words, **options):
        process = subprocess.Popen([SINTER, *words], cwd=self.folder, env=self.environment, text=True,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_while_a_tool_runs(self):
        started = self.tools / "started"
        self.fake_tool("ld", f"echo $$ > {started}.new; mv {started}.new {started}; exec sleep {TIME_LIMIT}")
        for number in signal.SIGINT, signal.SIGTERM:
            process = self.start("ok.sy", "-o", "out")
            while not started.exists() and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(number)
            self.assertEqual(process.wait(TIME_LIMIT), -number)
            self.assertFalse(os.path.exists(f"/proc/{int(started.read_text())}"))
            self.assert_untouched()
            started.unlink()

    def test_while_the_program_runs(self):
        self.write("wait.sy", "int main() { putint(1); putch(10); return getint(); }")
        process = self.start("--run", "wait.sy", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.assertEqual(process.stdout.readline(), "1\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIME_LIMIT), -signal.SIGINT)
        self.assertEqual(process.stdout.read(), "")


if __name__ == "__main__":
    unittest.main()
