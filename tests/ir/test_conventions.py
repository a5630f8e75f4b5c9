"""Keeps `--update` from blessing an SSA pass that has stopped firing, or has started to fire where it must not.

In an IR test, a function named keeps_* must come out as it went in, and any other must change or go.
"""
import re
import unittest

from harness import ROOT

TESTS = sorted(path for path in (ROOT / "tests/ir").glob("*.ir") if path.with_suffix(".expected").exists())
FUNCTION = re.compile(r"^function [^@]*@([\w.]+)\(.*?^}", re.MULTILINE | re.DOTALL)
# These must be kept too, but the test needs them to have the name that C gives them.
KEPT = {("globals_setjmp", "main"), ("globals_unseen", "main"), ("idiom_own_memset", "memset")}


def functions(path):
    return {match[1]: match[0] for match in FUNCTION.finditer(path.read_text())}


def pass_of(path):
    return re.search(r"--run-pass=(\S+)", path.read_text())[1]


def pass_names():
    return set(re.findall(r'\.name = "([a-z-]+)"', (ROOT / "midend/passes.h").read_text()))


class Conventions(unittest.TestCase):
    def test_each_function_does_what_its_name_says(self):
        for path in TESTS:
            after = functions(path.with_suffix(".expected"))
            for name, text in functions(path).items():
                with self.subTest(file=path.name, function=name):
                    is_kept = name.startswith("keeps_") or (path.stem, name) in KEPT
                    self.assertEqual(text == after.get(name), is_kept)

    def test_every_pass_has_a_function_that_it_changes_and_one_that_it_keeps(self):
        seen = {(pass_of(path), name.startswith("keeps_")) for path in TESTS for name in functions(path)}
        self.assertGreater(len(pass_names()), 40)
        self.assertEqual({(name, keeps) for name in pass_names() for keeps in (False, True)} - seen, set())

    def test_every_pass_has_a_header_of_its_name_that_says_what_it_needs(self):
        table = (ROOT / "midend/passes.h").read_text()
        for name in pass_names():
            with self.subTest(name=name):
                header = re.search(rf'"(midend/[\w/]+/{name.replace("-", "_")}\.h)"', table)
                self.assertIn("/// Needs: ", (ROOT / header[1]).read_text())

    def test_every_statistic_fires_in_some_test(self):
        source = "".join(path.read_text() for path in (ROOT / "midend").rglob("*.cpp"))
        named = {found for found in re.findall(r'"([a-z-]+\.[a-z-]+)"', source) if found.split(".")[0] in pass_names()}
        expected = "".join(path.with_suffix(".expected").read_text() for path in TESTS)
        self.assertEqual(named - set(re.findall(r"^\d+ (\S+)$", expected, re.MULTILINE)), set())


if __name__ == "__main__":
    unittest.main()
