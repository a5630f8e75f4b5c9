"""The CTest suite `proofs`: the validator tells right from wrong, and finds nothing wrong with the passes."""
import unittest
from collections import Counter

from functions import PASSES
from harness import ROOT, ScratchTest
from validate import Effort, prove, validate_generated, validate_test

DECLARATIONS = "declare void @unseen()\ndeclare void @put(i32) effects(observable)\n"
LOOP = """jump head; head:; %i = phi i32 b0: 0, body: %n; %s = phi i32 b0: 0, body: %t; %go = icmp {} i1 %i, %a;
    branch %go, body, exit; body:; %t = add i32 %s, %b; %n = add i32 %i, 1; jump head; exit:; return %s"""
STORES = "store %p, %a; store %q, %b; %r = load i32 {}; return {}"

# A body, one that does the same, and one that does not.
BODIES = {
    "integers": ("%r = mul i32 %a, 2; return %r", "%r = shl i32 %a, 1; return %r", "%r = shl i32 %a, 2; return %r"),
    "wrapping": ("%n = add i32 %a, 1; %c = icmp gt i1 %n, %a; %r = zext i32 %c; return %r",
                 "%c = icmp ne i1 %a, 2147483647; %r = zext i32 %c; return %r", "return 1"),
    "traps": ("return 0", "%r = sdiv i32 %a, 3; return 0", "%r = sdiv i32 %a, %b; return 0"),
    "signed zeros": ("store %p, %x; %c = fcmp eq i1 %x, %x; branch %c, yes, no; yes:; return 0; no:; unreachable",
                     "%y = fadd f32 %x, -0.0; store %p, %y; return 0", "%y = fadd f32 %x, 0.0; store %p, %y; return 0"),
    "aliasing": (STORES.format("%q", "%r"), STORES.format("%q", "%b"), STORES.format("%p", "%r")),
    "lost stores": ("store %p, 1; store %p, 2; return 0", "store %p, 2; return 0", "store %p, 1; return 0"),
    "calls": ("store %p, 1; call void @put(i32 1); call void @unseen(); store %p, 2; return 0",
              "call void @put(i32 1); store %p, 1; call void @unseen(); store %p, 2; return 0",
              "call void @put(i32 1); call void @unseen(); store %p, 2; return 0"),
    "volatile": ("%r = load volatile i32 %p; return 0", "%r = load volatile i32 %p; %s = add i32 %r, 1; return 0",
                 "return 0"),
    "vectors": ("%v = load i32x4 %p; %w = reverse i32x4 %v; %r = extract i32 %w, 0; return %r",
                "%e = address %p + 12; %r = load i32 %e; return %r", "%r = load i32 %p; return %r"),
    "loops": (LOOP.format("lt"), "%n = smax i32 %a, 0; %r = mul i32 %n, %b; return %r", LOOP.format("le")),
}


class Validator(ScratchTest):
    def verdict(self, before, after, effort=Effort()):
        head = f"{DECLARATIONS}function i32 @f(i32 %a, i32 %b, f32 %x, ptr %p, ptr %q) {{\nb0:\n"
        files = [self.write(name, head + body.replace(";", "\n") + "\n}\n") for name, body in [("a", before), ("b",
                                                                                                               after)]]
        return prove(files[0], files[1], effort)["f"]

    def test_it_tells_right_from_wrong(self):
        for topic, (body, same, other) in BODIES.items():
            with self.subTest(topic=topic):
                self.assertEqual(self.verdict(body, same), "proved")
                self.assertRegex(self.verdict(body, other), "^differs: %0 = #x")

    def test_it_names_the_input(self):
        body, _, other = BODIES["wrapping"]
        self.assertIn("%0 = #x7fffffff", self.verdict(body, other))

    def test_giving_up_is_no_proof(self):
        before = "%r = srem i32 %a, %b; return %r"
        after = "%d = sdiv i32 %a, %b; %m = mul i32 %d, %b; %r = sub i32 %a, %m; return %r"
        self.assertEqual(self.verdict(before, after, Effort(steps=10_000)), "unproved: the solver gave up")

    def test_a_function_that_is_never_defined_proves_nothing(self):
        self.assertRegex(self.verdict("%r = udiv i32 %a, 0; return %r", "return 1"), "^unproved: no defined input")


class Passes(unittest.TestCase):
    def check(self, verdicts, least_proved):
        self.assertEqual({name: verdict for name, verdict in verdicts.items() if verdict.startswith("differs")}, {})
        self.assertGreaterEqual(Counter(verdicts.values())["proved"], least_proved)

    def test_every_text_test(self):
        verdicts = {}
        for path in sorted(ROOT.glob("tests/ir/*.ir")):
            verdicts |= validate_test(path, Effort())
        self.check(verdicts, 110)

    def test_generated_functions(self):
        for name in PASSES:
            with self.subTest(name=name):
                count = 6 if "division" in name else 60
                self.check(validate_generated(name, range(count), Effort()), count // 6)


if __name__ == "__main__":
    unittest.main()
