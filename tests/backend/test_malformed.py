"""Malformed machine IR gets one error, at the line that is wrong."""
import unittest

from harness import ScratchTest

# The form, the lines before `ret` with the wrong one marked by a star, and part of the message.
CASES = [
    ("ssa", "*%0 = frob.32 rdi", "has no opcode 'frob'"),
    ("ssa", "*%0 = add.33 rdi, 1", "expected a width"),
    ("ssa", "*%0 = add rdi, 1", "needs a width"),
    ("ssa", "*%0 = add.32 rdi", "has 3 operands"),
    ("ssa", "*%0 = copy.32 x0", "a register of x86_64"),
    ("ssa", "*%0 = copy.32 %1", "never defined"),
    ("ssa", "%0 = imm.32 1; *%0 = imm.32 2", "defined twice"),
    ("ssa", "*%1 = copy.32 %0; %0 = imm.32 1", "not defined on every path"),
    ("ssa", "%0 = imm.32 1; *%1 = copy.64 %0", "wider than its register's class"),
    ("ssa", "*%0 = copy.32 xmm0", "use bitcast"),
    ("ssa", "%0 = copy.32 rdi; *%1 = widen.64 %0", "does not clear its upper half"),
    ("ssa", "*%0 = add.64 rdi, 0x100000000", "immediate cannot be encoded"),
    ("ssa", "*%0 = load.32 [rdi + rsi * 3]", "address cannot be encoded"),
    ("ssa", "*%0 = load.32 [slot0]", "not declared"),
    ("ssa", "*call @nowhere", "not declared"),
    ("ssa", "*jump b7", "no such block"),
    ("ssa", "*%0 = setcc.32", "needs a condition"),
    ("ssa", "*%0 = mul.8 rdi, rsi", "fewer than 32 bits"),
    ("ssa", "*%0 = vadd.2x32 xmm0, xmm1", "128 bits or more"),
    ("ssa", "*%0 = vmul.16x8 xmm0, xmm1", "does not exist in this shape"),
    ("ssa", "*jump-table.64 rdi, b1; b1:", "must list its scratch registers"),
    ("ssa", "*ret", "one terminator"),
    ("ssa", "jump b1; b1:; *%0 = phi.32", "one value for each predecessor"),
    ("nophis", "%0 = imm.32 1; *%1 = widen.64 %0", "only in SSA form"),
    ("tied", "*rax = copy.32 %0; %0 = imm.32 1", "not defined on every path"),
    ("tied", "%0 = imm.32 1; *%1 = add.32 %0, 1", "tied input must be the same"),
    ("physical", "*%0 = imm.32 1", "virtual register remains"),
    ("physical", "*call rdi; rax = copy.64 rsi", "destroys rsi"),
    ("ssa", "*assembly 0", "no such text"),
    ("ssa", "*prefetch rdi, 8", "no such prefetch"),
    ("ssa", "*%0 = load-acquire rdi", "8 to 64 bits"),
    ("ssa", "*%0 = atomic-and.32 rdi, rsi", "must list its scratch registers"),
    ("ssa", "*set-stack rdi", "must say moves-stack-pointer"),
    ("physical", "*call-twice @f", "does not outlive"),
]
AARCH64_CASES = [
    ("ssa", "*%0:v128x2 = copy.128 v0", "whole of its tuple"),
    ("ssa", "*%0 = vsmull.128 v0, v1", "does not exist in this shape"),
    ("ssa", "*%0 = vmul.2x64 v0, v1", "does not exist in this shape"),
    ("ssa", "*%0 = fadd.128 v0, v1", "does not exist in this shape"),
]


class Malformed(ScratchTest):
    def check(self, target, cases):
        for form, body, message in cases:
            with self.subTest(body=body):
                lines = [f"target {target}", f"machine @f {form} {{", "b0:", *body.split("; "), "ret", "}"]
                wrong = next(number for number, line in enumerate(lines, 1) if line.startswith("*"))
                self.write("bad.mir", "\n".join(line.lstrip("*") for line in lines) + "\n")
                self.refuse(rf"^bad\.mir:{wrong}:\d+: error: .*{message}", "-S", "bad.mir")

    def test_each_error_names_its_line(self):
        self.check("x86_64", CASES)
        self.check("aarch64", AARCH64_CASES)


if __name__ == "__main__":
    unittest.main()
