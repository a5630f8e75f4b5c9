"""-g changes no code, gives well-formed DWARF, and survives both text forms."""
import re
import unittest

from harness import LEVELS, ROOT, TARGETS, ScratchTest

PROGRAMS = [ROOT / "tests/bench/programs/compressor.c", *sorted((ROOT / "tests/programs/c").glob("struct_*.c"))[:2]]
STOPS = ("promote", "inline", "rotate", "isel", "peephole", "two-address", "regalloc", "frame", "schedule")

SMALL = """\
struct Pair { int a; char b; };
int g[64], use(int);
static int twice(int x) { int y = x + x; return use(y) + y; }
int f(int n) {
  struct Pair pair = {n, 1};
  int total = 0;
  for (int i = 0; i < n; i++) total += twice(g[i] + pair.a);
  return total + pair.b;
}
"""


class Dwarf(ScratchTest):
    def code(self, source, *flags):
        """The machine code and its relocations."""
        self.sinter("-c", "-w", *flags, source, "-o", "code.o")
        return self.command("llvm-objdump-19", "-dr", "code.o").stdout

    def assembly(self, *words):
        return self.sinter("-S", "-o-", *words).stdout

    def test_the_code_is_the_same_and_the_dwarf_verifies(self):
        for source in PROGRAMS:
            for flags in ([f"--target={target}", level] for target in TARGETS for level in LEVELS):
                with self.subTest(source=source.name, flags=flags):
                    self.assertEqual(self.code(source, *flags), self.code(source, "-g", *flags))
                    self.command("llvm-dwarfdump-19", "--verify", "code.o")

    def test_both_text_forms_keep_it(self):
        self.write("p.c", SMALL)
        for target in TARGETS:
            flags = ["-O2", "-g", f"--target={target}", "p.c"]
            whole = self.assembly(*flags)
            self.assertIn(".debug_loc", whole)
            for stop in STOPS:
                with self.subTest(target=target, stop=stop):
                    self.sinter(f"--stop-after={stop}", *flags, "-o", "stopped.ir")
                    self.assertEqual(self.assembly("stopped.ir"), whole)

    def test_malformed_records_are_refused(self):
        self.write("p.c", SMALL)
        for form in ("ir", "mir"):
            text = self.sinter("-O2", "-g", f"--emit={form}", "p.c").stdout
            for right, wrong in ((r"(debug point 1 in) \d+", r"\1 99"), (r"(debug type 1 .* of) 0", r"\1 1"),
                                 (r"(debug part 0 variable) \d+", r"\1 99"), (r"(?m)^debug .*\n", ""),
                                 (r"(debug point .* = %)\d+", r"\g<1>2000000000")):
                with self.subTest(form=form, wrong=right):
                    self.write(f"bad.{form}", re.sub(right, wrong, text))
                    self.refuse(rf"bad.{form}:\d+:\d+: error", "-S", f"bad.{form}")

    def test_an_odd_file_name_stays_text(self):
        name = 'a "b\\\n.byte 1 \u4e2d.sy'
        self.write(name, "int main() { return 0; }")
        self.sinter("-g", "-c", name, "-o", "odd.o")
        self.assertIn(name.encode() + b"\0", (self.folder / "odd.o").read_bytes())

    def test_h24_blocks_around_the_size_limits_compile_alike(self):
        functions = ""
        for size in range(1, 14):
            named = "".join(f"int v{i} = v{i - 1} * {2 * i + 1} + n, w{i} = v{i};" for i in range(1, size + 1))
            functions += f"""static int callee{size}(int v0, int n) {{ {named} return v{size}; }}
                int f{size}(int v0, int n) {{
                  if (n & 1) {{ {named} v0 = v{size}; }}
                  for (int i = 0; i < n; i++) g[i] = callee{size}(g[i], i) + callee{size}(v0, n);
                  return n > 9 ? use(v0) : callee{size}(n, v0);
                }}\n"""
        self.write("p.c", "int g[99], use(int);\n" + functions)
        for target in TARGETS:
            self.assertEqual(*(self.code("p.c", "-O2", f"--target={target}", flag) for flag in ("-g0", "-g")))

    def test_h25_a_narrow_copy_carries_only_the_narrow_variable(self):
        self.write("p.c", """int use(int);
            int f(long wide) {
              int low = (int)wide;
              use(1);
              return use(low) + 1;
            }""")
        for target in TARGETS:
            text = self.sinter("-O2", "-g", f"--target={target}", "--emit=mir", "p.c").stdout
            self.code(self.write("narrowed.mir", text.replace("= copy.64", "= copy.32")))
            dumps = (self.command("llvm-dwarfdump-19", f"--name={name}", "code.o").stdout for name in ("wide", "low"))
            wide, low = (set(re.findall(r"\): DW_OP_regx (\w+)", dump)) for dump in dumps)
            self.assertEqual(len(wide), 1, wide)
            self.assertTrue(low - wide, low)

    def test_h26_a_sunk_instruction_starts_no_statement(self):
        self.write("p.c", """int use(int);
            int f(int a, int b) {
              int product = a * b;
              int alias = product;
              if (a < 0)
                return use(alias) + 1;
              return 0;
            }""")
        for target in TARGETS:
            done = self.sinter("-O2", "-g", "-S", "-o-", "--stats", f"--target={target}", "p.c")
            self.assertIn("machine-sink.sink", done.stderr)
            rows = re.findall(r"\.loc 1 (\d+) \d+ is_stmt (\d)", done.stdout.partition("mul")[0])
            self.assertEqual(rows[-1], ("6", "0"))
            self.assertNotRegex(done.stdout, r"\.loc 1 [34] ")

    def test_h27_records_grow_in_step_with_the_code(self):
        def size(count):
            calls = "".join(f"int v{i} = x + 8; use(v{i}, x + 8);\n" for i in range(count))
            self.write("p.c", f"void use(long, long);\nvoid f(int x) {{\n{calls}}}")
            return [len(self.sinter("-O2", "-g", *goal, "-o-", "p.c").stdout) for goal in (["--emit=mir"], ["-S"])]

        for small, large in zip(size(200), size(800)):
            self.assertLess(large, 6 * small)


if __name__ == "__main__":
    unittest.main()
