"""The examples in docs/machine-pipeline.md are what the passes really do. Run with --update to rewrite them."""
import difflib
import re
import subprocess
import sys
import unittest

from harness import ROOT, SINTER

PAGE = ROOT / "docs/machine-pipeline.md"
EXAMPLE = re.compile(r"(^### `([a-z-]+)`\n[^#]*?```diff\n)(.*?)(?=```)", re.MULTILINE | re.DOTALL)


def real_example(match):
    """Takes the "before" from the diff, and makes the diff again."""
    heading, name, diff = match.groups()
    before = [line[1:] for line in diff.splitlines() if not line.startswith("+")]
    start = next(index for index, line in enumerate(before) if line.startswith(("machine", "function")))
    command = [SINTER, f"--run-pass={name}", "--verify-each", "-x", "ir" if name == "isel" else "mir", "-"]
    after = subprocess.check_output(command, input="\n".join(before) + "\n", text=True)
    after = before[:start] + after[after.index("\nmachine ") + 1:].splitlines()
    lines = list(difflib.unified_diff(before, after, n=len(before), lineterm=""))[3:]
    assert lines, f"{name} changes nothing in its example"
    return heading + "\n".join(lines) + "\n"


class Manual(unittest.TestCase):
    maxDiff = None

    def test_the_examples_are_real(self):
        self.assertEqual(PAGE.read_text(), EXAMPLE.sub(real_example, PAGE.read_text()))

    def test_every_machine_pass_has_an_example(self):
        names = re.findall(r"^([a-z-]+) ", subprocess.check_output([SINTER, "--list-passes"], text=True), re.MULTILINE)
        self.assertEqual([match[2] for match in EXAMPLE.finditer(PAGE.read_text())], names[names.index("isel"):])


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        PAGE.write_text(EXAMPLE.sub(real_example, PAGE.read_text()))
    else:
        unittest.main()
