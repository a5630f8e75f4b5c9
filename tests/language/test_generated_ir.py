"""What a program's output cannot show about the IR that the front end writes."""
import unittest

from harness import ScratchTest


class GeneratedIr(ScratchTest):
    def ir(self, source, level="-O2"):
        self.write("case.c", source)
        return self.sinter(level, "--emit=ir", "case.c").stdout

    def test_copies_of_volatile_structs_are_volatile(self):
        for record in "volatile struct { int a, b; }", "struct { int a; volatile int b; }":
            with self.subTest(record):
                start = f"typedef {record} T; void f(T* p) "
                self.assertRegex(self.ir(start + "{ T unused = *p; }"), "copy volatile")
                self.assertRegex(self.ir(start + "{ *p = *p; }"), "copy volatile %0, %s")

    def test_copies_of_other_structs_are_not(self):
        self.assertNotIn("volatile", self.ir("typedef struct { int a, b; } T; void f(T* p, T* q) { *p = *q; }", "-O0"))


if __name__ == "__main__":
    unittest.main()
