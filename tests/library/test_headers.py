"""The headers of C17 and POSIX, ours and the system's."""
import unittest

from harness import LEVELS, TARGETS, ScratchTest

FREESTANDING = "float iso646 limits stdalign stdarg stdatomic stdbool stddef stdint stdnoreturn sylib unwind".split()
HOSTED = """assert complex ctype errno fenv inttypes locale math setjmp signal stdio stdlib string tgmath threads time
    uchar wchar wctype""".split()
POSIX = """aio arpa/inet cpio dirent dlfcn fcntl fmtmsg fnmatch ftw glob grp iconv langinfo libgen monetary mqueue
    net/if netdb netinet/in netinet/tcp nl_types poll pthread pwd regex sched search semaphore spawn strings sys/ipc
    sys/mman sys/msg sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time sys/times
    sys/types sys/uio sys/un sys/utsname sys/wait syslog tar termios ulimit unistd utime utmpx wordexp""".split()
STRICT = ("-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-pedantic-errors")


class Headers(ScratchTest):
    def includers(self, headers: list[str]) -> list[str]:
        """A file for each header, which includes nothing else."""
        return [self.write(f"{name.replace('/', '_')}.c", f"#include <{name}.h>\nint main(void);\n").name
                for name in headers]

    def test_each_compiles_alone(self) -> None:
        files = self.includers(FREESTANDING + HOSTED + POSIX)
        for target in TARGETS:
            for flags in (), ("-D_GNU_SOURCE", "-O2", "-D_FORTIFY_SOURCE=2"), ("-std=c99",):
                self.sinter(f"--target={target}", *STRICT, *flags, *files)

    def test_all_compile_together(self) -> None:
        self.write("all.c", "".join(f"#include <{name}.h>\n" for name in POSIX + HOSTED + FREESTANDING))
        for target in TARGETS:
            for flags in ("-D_GNU_SOURCE", "-O2", "-g"), ("-std=gnu89",):
                self.sinter(f"--target={target}", "-c", "-Werror", *flags, "all.c")

    def test_a_freestanding_program_needs_no_c_library(self) -> None:
        self.write("widths.c", "#include <stdint.h>\n#include <limits.h>\n"
                               '_Static_assert(sizeof(int_fast16_t) == 8, "");\n'
                               '_Static_assert(UINT64_C(1) << 63 == LLONG_MAX + 1ull, "");')
        self.sinter("-ffreestanding", "--sysroot=nowhere", *STRICT, "widths.c", *self.includers(FREESTANDING))

    def test_a_header_declares_no_more_than_it_may(self) -> None:
        self.write("main.c", "#include <string.h>\nint ptrdiff_t, wchar_t, va_list, offsetof;")
        self.sinter("-std=c17", *STRICT, "main.c")

    def test_complex_constants(self) -> None:
        self.write("main.c", "#include <complex.h>\nstatic double complex z = CMPLX(1, 2);\n"
                             "int main(void) { return cimag(z) + crealf(CMPLXF(3, 4)) + cimagl(CMPLXL(5, 6)); }")
        self.sinter("--run", "main.c", status=11)

    def test_cpuid(self) -> None:
        self.write("main.c", "#include <cpuid.h>\nint main(void) { unsigned a, b, c, d;\n"
                             "return __get_cpuid(1, &a, &b, &c, &d) && d & bit_SSE2 &&\n"
                             "!__get_cpuid(9999, &a, &b, &c, &d); }")
        for level in LEVELS:
            self.sinter("--target=x86_64", level, "--run", "main.c", status=1)


if __name__ == "__main__":
    unittest.main()
