"""Keeps `--update` from blessing a machine pass that has stopped firing, or has started to fire where it must not.

In a machine IR test, a function named keeps_* must come out as it went in. One named not_* may change, but without
the statistic that the file is named after. Any other function must change, and count that statistic.
"""
import re
import unittest

from harness import ROOT, ScratchTest

TESTS = sorted(path for path in (ROOT / "tests/mir").rglob("*.mir") if path.with_suffix(".expected").exists())
FUNCTION = re.compile(r"^machine @(\w+) .*?^}\n", re.MULTILINE | re.DOTALL)


def statistics_in_source():
    text = "".join(path.read_text() for path in (ROOT / "backend").rglob("*.cpp"))
    passes = r"coalesce|sibling-call|block-layout|loop-align|pair-accesses|index-accesses|schedule|lane-perm|"
    passes += "machine-dce|phi-elimination|returns-twice|tail-merge|"
    passes += "peephole|machine-sink|machine-licm|machine-cse|two-address|copy-prop|copy-root|known-value|postra-sink"
    return set(re.findall(rf'"((?:{passes}|shrink-wrap|fast-alloc|branch-fold|tail-dup)\.[a-z-]+)"', text))


def body(text):
    """The instructions of the only function, without its heading, which names the form."""
    return [line.split("//")[0].strip() for line in FUNCTION.search(text)[0].splitlines()[1:]]


class Conventions(ScratchTest):
    def test_every_statistic_fires_in_some_test(self):
        expected = "".join(path.with_suffix(".expected").read_text() for path in TESTS)
        self.assertEqual(statistics_in_source() - set(re.findall(r"^\d+ (\S+)$", expected, re.MULTILINE)), set())

    def test_a_pass_and_its_file_and_function_are_the_same_words(self):
        rows = re.findall(r'^ +{"([a-z-]+)", +(\w+),', (ROOT / "backend/pipeline.cpp").read_text(), re.MULTILINE)
        self.assertGreater(len(rows), 20)
        for name, function in rows:
            self.assertTrue(function.startswith("run" + name.title().replace("-", "")), name)
            headers = (ROOT / "backend").rglob(name.replace("-", "_") + ".h")
            self.assertTrue(any(f"bool {function}(" in header.read_text() for header in headers), name)

    def test_each_function_does_what_its_name_says(self):
        statistics = statistics_in_source()
        for path in TESTS:
            text = path.read_text()
            flags = text.splitlines()[0].split()[2:]
            for function in FUNCTION.finditer(text):
                with self.subTest(file=str(path), function=function[1]):
                    alone = text[:text.index("\nmachine @") + 1] + function[0]
                    done = self.sinter(*flags, "--stats", "-x", "mir", "-", stdin=alone)
                    fired = done.stderr.split()
                    if function[1].startswith("keeps_"):
                        self.assertEqual(body(done.stdout), body(alone))
                    elif function[1].startswith("not_"):
                        self.assertNotIn(path.stem, fired)
                    else:
                        self.assertNotEqual(body(done.stdout), body(alone))
                        self.assertTrue(path.stem in fired or path.stem not in statistics, fired)


if __name__ == "__main__":
    unittest.main()
