"""Each function here compiles to what its top comment says, so that `--update` cannot bless worse code."""
import re
import unittest

from harness import ROOT, TARGETS, ScratchTest

CONDITIONAL = r"(j(?!mp)\w+|b\.\w+|cbn?z|tbn?z) "
COMPARE = r"(cmp|test|tst)[lq]? "
CALL = r"(call|bl|jmp|b) (?!\.L)"
STACK = r"push|pop|.*\b(rsp|sp)\b"
MOVE = r"mov[lq]? (%\w+, %\w+|[wx]\d+, [wx]\d+)$"
CALLEE_SAVED = r"%[re]?(b[xp])\b|%(r1[2-5])|\b[wx](19|2\d)\b"


class Code:
    """The instructions of one function, and the paths through it that repeat no instruction."""

    def __init__(self, assembly):
        self.lines = []
        self.labels = {}
        for line in (" ".join(line.split()) for line in assembly.splitlines()):
            if line.endswith(":"):
                self.labels[line[:-1]] = len(self.lines)
            elif line and not line.startswith("."):
                self.lines.append(line)

    def successors(self, index):
        line = self.lines[index]
        target = [self.labels[line.split()[-1]]] if re.match(f"{CONDITIONAL}|(jmp|b) \\.L", line) else []
        return target if re.match(r"(ret|jmp|b)( |$)", line) else [*target, index + 1]

    def walks(self, walk=(0,)):
        following = self.successors(walk[-1])
        if not following:
            yield walk
        for index in following:
            yield from [(*walk, index)] if index in walk else self.walks((*walk, index))

    def paths(self):
        return [[self.lines[index] for index in walk] for walk in self.walks() if walk.count(walk[-1]) == 1]

    def loop(self):
        walk = next(walk for walk in self.walks() if walk.count(walk[-1]) == 2)
        return [self.lines[index] for index in walk[walk.index(walk[-1]):-1]]

    def before_first(self, pattern):
        return self.lines[:self.lines.index(matching(pattern, self.lines)[0])]

    def paths_with_calls(self, count):
        return [line for path in self.paths() if len(matching(CALL, path)) == count for line in path]


def matching(pattern, lines):
    return [line for line in lines if re.match(pattern, line)]


def callee_saved(lines):
    return {"".join(groups) for line in lines for groups in re.findall(CALLEE_SAVED, line)}


class Comments(ScratchTest):
    def compiled(self):
        """The code of the file that the running test is named after, for each target."""
        source = ROOT / "tests/golden" / f"{self._testMethodName.removeprefix('test_')}.c"
        return [Code(self.sinter(f"--target={target}", "-O2", "-S", source, "-o", "-").stdout) for target in TARGETS]

    def assert_none(self, pattern, lines):
        self.assertTrue(lines)
        self.assertEqual(matching(pattern, lines), [])

    def assert_count(self, count, pattern, lines):
        self.assertEqual(len(matching(pattern, lines)), count, lines)

    def assert_frameless_exit(self, code):
        self.assert_none(STACK, code.paths_with_calls(0))
        self.assertEqual(callee_saved(code.paths_with_calls(0)), set())

    def assert_only_without_call(self, pattern, code, calls=0):
        self.assert_count(1, pattern, code.lines)
        self.assert_count(1, pattern, code.paths_with_calls(calls))
        self.assert_none(pattern, code.paths_with_calls(calls + 1))

    def test_beyond_lane_sum(self):
        for code in self.compiled():
            self.assertTrue(matching(r"vpaddd|add v\d+\.4s", code.loop()))
            self.assert_none("vpshuf|vshuf|vperm|rev64|ext|tbl", code.loop())

    def test_beyond_wrap_join(self):
        for code in self.compiled():
            self.assert_frameless_exit(code)

    def test_byte_copy_pun(self):
        for code in self.compiled():
            self.assertEqual(len(code.lines), 2)

    def test_byte_swap(self):
        for code in self.compiled():
            self.assert_count(1, "bswap|rev", code.lines)
            self.assert_none("sh|ls|or", code.lines)

    def test_flags_one_test(self):
        for code in self.compiled():
            self.assert_count(1, CONDITIONAL, code.lines)

    def test_float_eq_branch(self):
        for code in self.compiled():
            self.assert_count(1, "vucomiss|fcmp", code.lines)
            self.assert_none("vmovd|fmov", code.lines)

    def test_index_known_positive(self):
        for code in self.compiled():
            self.assert_none("movslq|sxtw", code.loop())

    def test_inline_in_cycle(self):
        for code in self.compiled():
            self.assert_none(".* slot$", code.lines)

    def test_load_merge(self):
        for code in self.compiled():
            self.assert_count(1, r".*[(\[]", code.lines)

    def test_loop_two_bounds(self):
        for code in self.compiled():
            self.assert_count(2, CONDITIONAL, code.loop())

    def test_math_inline(self):
        for code in self.compiled():
            self.assert_count(1, "vroundsd|frintm", code.lines)

    def test_math_stay_float(self):
        for code in self.compiled():
            self.assert_none("vcvt|fcvt", code.lines)

    def test_narrow_cmp_mem(self):
        x86, arm = self.compiled()
        self.assert_count(1, r"cmpb .*\(", x86.lines)
        self.assert_count(3, "ldrb|cmp", arm.lines)

    def test_narrow_phi_ext(self):
        for code in self.compiled():
            self.assert_none("movzbl %|uxtb|and ", code.loop())

    def test_narrow_store_mask(self):
        for code in self.compiled():
            self.assert_none("movzbl %|uxtb|and", code.lines)

    def test_range_one_branch(self):
        for code in self.compiled():
            self.assert_count(1, CONDITIONAL, code.lines)

    def test_reload_after_branch(self):
        for code in self.compiled():
            self.assert_count(2, r"movl 12\(%rdi\)|ldr .*\[x0, #12\]|ldp .*\[x0, #8\]", code.lines)

    def test_select_and_chain(self):
        for code in self.compiled():
            self.assert_none(CONDITIONAL, code.lines)

    def test_slp_four_lanes(self):
        for code in self.compiled():
            self.assert_count(1, "vmul|fmul", code.lines)

    def test_store_merge(self):
        for code in self.compiled():
            self.assertEqual(len(code.lines), 2)

    def test_switch_covered(self):
        for code in self.compiled():
            self.assert_none(CONDITIONAL, code.lines)

    def assert_vectorised(self):
        for code in self.compiled():
            self.assertTrue(matching(r".*(%ymm|\bv\d+\.)", code.lines))

    test_vec_byte_sum = test_vec_byte_widen = test_vec_do_while = assert_vectorised
    test_vec_pointer_bound = test_vec_record_index = assert_vectorised

    def test_vec_short_trip(self):
        for code in self.compiled():
            self.assertLessEqual(len(code.before_first(CONDITIONAL)), 3)

    def test_cmp_reuse_add(self):
        for code in self.compiled():
            self.assert_none(f"{COMPARE}|cbn?z", code.lines)

    def test_cmp_reuse_and(self):
        for code in self.compiled():
            self.assert_none(COMPARE, code.lines)

    def test_copy_back_again(self):
        x86, arm = (code.lines[len(code.before_first(CALL)) + 1:] for code in self.compiled())
        self.assertIn("movq %rax, %rdi", x86[:x86.index("call work")])
        self.assert_count(1, "mov ", arm[:arm.index("bl work")])

    def test_copy_forward(self):
        x86, arm = (code.before_first(CALL) for code in self.compiled())
        self.assert_count(2, r"movq \(%rdi\)|leaq \(%rsi,%rsi,2\)", x86)
        self.assert_count(2, r"ldr \w+, \[x0\]|add \w+, x1, x1, lsl", arm)

    def test_early_exit_chain(self):
        for code in self.compiled():
            self.assert_count(1, "testq %rdx, %rdx|cmp x2,", code.before_first(CONDITIONAL))
            self.assert_frameless_exit(code)

    def test_ext_reuse(self):
        for code in self.compiled():
            self.assertEqual(len(callee_saved(code.lines)), 1)

    def test_fold_load_cmp(self):
        x86, arm = (code.before_first(CONDITIONAL) for code in self.compiled())
        self.assert_count(1, r"cmpq .*16\(%rdi\)", x86)
        self.assert_none(r"sub|mov.*\(", x86)
        self.assert_count(2, "ldr|cmp", arm)

    def test_known_const(self):
        for code in self.compiled():
            self.assert_count(1, r".*[$#]7\b", code.lines)
            self.assert_none(r"mov. .*, %[er]di|mov [wx]0,", code.paths_with_calls(1))

    def test_licm_fp_const(self):
        for code in self.compiled():
            self.assert_none(r".*\.Lconst|adrp|movk|movabs|fmov", code.loop())

    def test_postra_sink_arg(self):
        for code in self.compiled():
            self.assert_frameless_exit(code)

    def test_shrink_wrap_array(self):
        for code in self.compiled():
            self.assert_frameless_exit(code)

    def test_sink_chain_edge(self):
        for code in self.compiled():
            self.assert_none("imul|mul|madd|smull|idiv|sdiv", code.paths_with_calls(2))

    def test_sink_const_phi(self):
        for code in self.compiled():
            for path in code.paths():
                constants = matching(r"movl \$\d{9}|mov w\d+, #", path)
                self.assertEqual(len(constants), 0 if matching(CALL, path) else 1)

    def test_sink_fdiv_edge(self):
        for code in self.compiled():
            self.assert_only_without_call("vdivsd|fdiv", code)

    def test_sink_fold_arg(self):
        for code in self.compiled():
            self.assert_count(2, r"leaq (8|16)\(%\w+\), %rdi|add x0, x\d+, #(8|16)", code.loop())
            self.assertLessEqual(len(callee_saved(code.lines)), 2)

    def test_sink_load_edge(self):
        for code in self.compiled():
            self.assert_only_without_call(r".*(12\(%|, #12\])", code)

    def test_two_addr_order(self):
        for code in self.compiled():
            self.assert_none(MOVE, code.lines)


if __name__ == "__main__":
    unittest.main()
