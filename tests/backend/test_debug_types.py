"""gdb shows the types and places that only full C has, and walks frames that are found from the frame pointer."""
import unittest

from harness import ALL_TARGETS, LEVELS, ScratchTest

PROGRAM = """\
enum Colour { red, green = 5, blue = -2 };
struct Flags { unsigned low : 3; int middle : 7; long high : 40; enum Colour colour : 4; };
enum Colour colour = blue;
struct Flags flags = {5, -9, 1L << 35, green};
long double third = 0.25L;
__int128 wide = (__int128)3 << 64;
_Complex double turn = 1.5;
_Atomic int counter = 6;
_Thread_local int own = 41;
__attribute__((noinline)) void stop(void* first, void* second) {
  __asm__ volatile("" : : "r"(first), "r"(second) : "memory");
}
__attribute__((noinline, section("elsewhere"))) int grows(int count) {
  _Alignas(256) int aligned[2] = {7, 8};
  stop(aligned, __builtin_alloca(count));
  return aligned[0];
}
int main(int count, char** words) {
  own += count;
  return grows(1000 * count) - 7;
}
"""
SHOWN = {"colour": "blue", "flags": "{low = 5, middle = -9, high = 34359738368, colour = green}", "third": "0.25",
         "wide": "55340232221128654848", "turn": "1.5 + 0i", "counter": "6", "aligned": "{7, 8}"}


class DebugTypes(ScratchTest):
    def test_gdb_shows_each(self) -> None:
        self.write("p.c", PROGRAM)
        for target in ALL_TARGETS:
            # gdb finds a thread's variables only in a process of its own machine.
            shown = SHOWN | ({"own": "42"} if target == "x86_64" else {})
            start = "python gdb.execute('continue' if gdb.selected_inferior().pid else 'run')"
            prints = [f"p {name}" for name in shown]
            self.write("commands", "\n".join(["set width 0", "break stop", start, "bt", "up", *prints, "kill"]))
            for level in LEVELS:
                with self.subTest(target=target, level=level):
                    said = self.sinter("--gdb", f"--target={target}", level, "p.c", stdin="source commands\n").stdout
                    self.assertRegex(said, r"#1 .* grows \(.*\) at p.c:15\n#2 .* main \(.*\) at p.c:20")
                    for number, value in enumerate(shown.values(), 1):
                        self.assertIn(f"${number} = {value}\n", said)


if __name__ == "__main__":
    unittest.main()
