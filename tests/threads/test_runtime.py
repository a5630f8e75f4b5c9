"""Programs with parallel loops, in the situations that the runtime must get through."""
import os
import re
import resource
import signal
import unittest

from harness import ALL_TARGETS, SINTER, ScratchTest, runner

FLAGS = ("-O2", "--threads=3", "--thread-threshold=0")

SYSY = """
int a[2000];
int deep(int n) { int room[50] = {n}; if (n == 0) return 0; return deep(n - 1) % 1000 + room[n % 50]; }
int main() {
  int divisor = getint(), depth = getint(), stride = getint(), i = 0;
  putint(7); putch(10);
  while (i < 2000) { a[i] = deep(depth * (i % 500 / 499) + 999) + i / (divisor + i % 400); i = i + 1; }
  int sum = 0;
  i = 0;
  while (i < 2000) { sum = sum + a[i / 1000 * stride + i] + deep(999); i = i + 1; }
  putint(sum);
  return 0;
}"""

C_LOOP = """
#include <dirent.h>
static int threadCount(void) {
  int count = -2;
  DIR* folder = opendir("/proc/self/task");
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}
int isSummedRight(void) {
  static volatile long limit = 3000000;
  long sum = 0, n = limit;
  for (long i = 0; i < n; i++) sum += i ^ i >> 1;
  long again = 0;
  for (volatile long i = 0; i < n; i++) again += i ^ i >> 1;
  return sum == again;
}
"""


class Runtime(ScratchTest):
    def c_program(self, main, *flags):
        self.sinter(*FLAGS, "-w", "-pthread", self.write("p.c", C_LOOP + main), "-o", "p", *flags)

    def expected_sum(self, given):
        return self.sinter("--run", self.write("p.sy", SYSY), stdin=given).stdout

    def test_every_target_agrees_with_one_thread_on_a_deep_stack(self):
        expected = self.expected_sum("3 200000 0")
        for target in ALL_TARGETS:
            with self.subTest(target=target):
                self.assertEqual(self.sinter(*FLAGS, f"--target={target}", "--run", "p.sy", stdin="3 200000 0").stdout,
                                 expected)

    def test_the_assembly_links_with_plain_gcc_and_another_runtime(self):
        expected = self.expected_sum("3 9 0")
        self.write("library.c", '#include <stdio.h>\nint getint(void) { int n; scanf("%d", &n); return n; }\n'
                   'void putint(int n) { printf("%d", n); } void putch(int c) { putchar(c); }')
        for target in ALL_TARGETS:
            with self.subTest(target=target):
                self.sinter(*FLAGS, f"--target={target}", "-S", "p.sy")
                self.command(f"{target}-linux-gnu-gcc", "p.s", "library.c", "-o", "p")
                self.assertEqual(self.command(*runner(target), "./p", stdin="3 9 0").stdout, expected)

    def test_the_runtime_defines_only_reserved_names(self):
        files = list(SINTER.parent.glob("lib/sinter/*/threads-*.s"))
        self.assertEqual(len(files), 2 * len(ALL_TARGETS))
        for file in files:
            labels = re.findall(r"^([^\s:]+):", file.read_text(), re.MULTILINE)
            self.assertEqual([name for name in labels if "__sinter_" not in name and not name.isdigit()], [])

    def test_a_crash_in_any_thread_is_reported_once_after_the_output(self):
        self.sinter(*FLAGS, self.write("p.sy", SYSY), "-o", "p")
        for given, ending, cause in [("0 9 0", signal.SIGFPE, "division by zero"),
                                     ("3 900000000 0", signal.SIGSEGV, "stack overflow"),
                                     ("3 9 200000000", signal.SIGSEGV, "invalid memory access")]:
            if ending == signal.SIGFPE and os.uname().machine != "x86_64":
                continue
            with self.subTest(cause=cause):
                done = self.command("./p", stdin=given, status=-ending)
                self.assertEqual(done.stdout, "7\n")
                self.assertRegex(done.stderr, f"^error: [^\n]*{cause}[^\n]*\n$")

    def test_it_runs_alone_without_room_or_processors(self):
        self.c_program("int main(void) { return isSummedRight() * threadCount(); }")
        self.command("./p", status=min(3, len(os.sched_getaffinity(0))))
        self.command("./p", status=1, preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
        self.command("./p", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 28, 1 << 28)))

    def test_it_runs_alone_when_a_thread_is_refused(self):
        self.c_program("int __wrap_pthread_create() { return 11; }"
                       "int main(void) { return isSummedRight() * threadCount(); }", "-Wl,--wrap=pthread_create")
        self.command("./p", status=1)

    def test_a_forked_child_runs_loops_and_exits(self):
        self.c_program("""#include <sys/wait.h>
            #include <unistd.h>
            int main(void) {
              int status, before = isSummedRight();
              if (fork() == 0) return 5 * isSummedRight();
              wait(&status);
              return WEXITSTATUS(status) + before + isSummedRight();
            }""")
        self.command("./p", status=7)

    def test_the_programs_threads_run_loops_at_once_and_may_outlive_main(self):
        self.c_program("""#include <pthread.h>
            #include <stdio.h>
            void* run(void* unused) { int right = 0; for (int i = 0; i < 9; i++) right += isSummedRight();
                                      printf("%d", right); return 0; }
            int main(void) { pthread_t t; for (int i = 0; i < 3; i++) pthread_create(&t, 0, run, 0); pthread_exit(0); }
            """)
        self.assertEqual(self.command("./p").stdout, "999")

    def test_an_unloaded_library_leaves_no_worker(self):
        self.c_program("", "-shared", "-fPIC")
        source = self.write("host.c", C_LOOP + """#include <dlfcn.h>
            int main(void) {
              void* library = dlopen("./p", RTLD_NOW);
              int right = ((int (*)(void))dlsym(library, "isSummedRight"))();
              dlclose(library);
              for (int tries = 0; tries < 100000 && threadCount() > 1; tries++) {}
              return right * threadCount();
            }""")
        self.sinter("--run", source, status=1)

    def test_two_files_share_one_pool(self):
        other = self.write("other.c", C_LOOP.replace("isSummedRight", "isAlsoRight"))
        self.c_program("int isAlsoRight(void); int main(void) { return isSummedRight() * isAlsoRight() * "
                       "threadCount(); }", other)
        self.command("./p", status=min(3, len(os.sched_getaffinity(0))))

    def test_workers_round_as_the_caller_does_and_raise_its_flags(self):
        self.c_program("""#include <fenv.h>
            float a[1 << 22], b[1 << 22];
            __attribute__((noinline)) void divide(void) { for (int i = 0; i < 1 << 22; i++) b[i] = 1 / a[i]; }
            int main(void) {
              for (int i = 0; i < (1 << 22) - 1; i++) a[i] = 3;
              fesetround(FE_DOWNWARD);
              divide();
              for (volatile int i = 0; i < (1 << 22) - 1; i++) if (b[i] != 0x1.555554p-2f) return 1;
              return fetestexcept(FE_DIVBYZERO) ? 0 : 2;
            }""")
        self.command("./p")

    def test_workers_read_the_callers_thread_local_variables(self):
        self.c_program("""_Thread_local int own[8][8]; int b[1 << 22];
            __attribute__((noinline)) void fill(int row) { for (int i = 0; i < 1 << 22; i++) b[i] = own[row][i % 7]; }
            int main(int count, char** words) {
              for (int i = 0; i < 8; i++) own[count][i] = 5;
              fill(count);
              for (volatile int i = 0; i < 1 << 22; i++) if (b[i] != 5) return 1;
            }""")
        self.command("./p")

    def test_sums_of_remainders_agree_when_terms_are_negative_or_wrap(self):
        source = self.write("m.sy", """int main() {
              int sum = getint(), scale = getint(), n = getint(), i = 1;
              while (i <= n) { sum = (sum + i % 1000 * scale) % 1000000007; i = i + 1; }
              putint(sum);
              return 0;
            }""")
        self.assertIn("runs in parallel", self.sinter(*FLAGS, "--remarks", source, "-o", "shared").stderr)
        self.sinter(source, "-o", "alone")
        for given in ("5 999 90000", "-5 0 90000", "5 -999 90000", "5 2000000 90000", "2000000000 999999 90000",
                      "5 1 0"):
            self.assertEqual(self.command("./shared", stdin=given).stdout, self.command("./alone", stdin=given).stdout)

    def test_a_stopped_compilation_keeps_its_threads(self):
        source = self.write("p.sy", SYSY)
        whole = self.sinter(*FLAGS, "-S", source, "-o", "-").stdout
        self.assertIn("__sinter_parallel:", whole)
        for stop in ("inline", "parallelise", "regalloc"):
            self.sinter(*FLAGS, f"--stop-after={stop}", source, "-o", "stopped.ir")
            self.assertEqual(self.sinter("-S", "stopped.ir", "-o", "-").stdout, whole)


if __name__ == "__main__":
    unittest.main()
