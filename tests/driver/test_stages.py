"""Every stage stands alone: a compilation can stop after it and resume, and an optional one can be left out.

Under CTest this covers a sample of the project's programs. Set $PROGRAMS to a folder to cover all that it holds.
"""
import os
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import LEVELS, ROOT, TARGETS, ScratchTest

SAMPLE_SIZE = 3
FOLDER = Path(os.environ["PROGRAMS"]).resolve() if "PROGRAMS" in os.environ else None


def programs():
    folder = FOLDER or ROOT / "tests/bench/programs"
    found = sorted(path for path in folder.rglob("*") if path.suffix in (".sy", ".c"))
    return found if FOLDER else found[::max(1, len(found) // SAMPLE_SIZE)]


class Stages(ScratchTest):
    def passes(self, level):
        return [(line.split()[0], line.endswith("(mandatory)"))
                for line in self.sinter(level, "--list-passes").stdout.splitlines()]

    def differences_after_resuming(self, source, target, level, names):
        flags = [f"--target={target}", level, "-w"]
        direct = self.sinter(*flags, "-S", source, "-o", "-").stdout
        differences = []
        for name in names:
            stopped = self.sinter(*flags, f"--stop-after={name}", source).stdout
            resumed = self.sinter("-S", "-x", "ir", "-", "-o", "-", stdin=stopped, status=None)
            if resumed.stdout != direct:
                differences.append(f"{source.name} {target} {level} {name} {resumed.stderr[:200]}")
        return differences

    def test_resuming_after_any_pass_gives_the_same_assembly(self):
        names = {level: [name for name, _ in self.passes(level)] for level in LEVELS}
        jobs = [(source, target, level, names[level])
                for source in programs() for target in TARGETS for level in LEVELS]
        self.assertTrue(jobs)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(lambda job: self.differences_after_resuming(*job), jobs))
        self.assertEqual([differences[0] for differences in results if differences], [])

    def test_a_resumed_file_remembers_the_disabled_passes(self):
        source = ROOT / "tests/bench/programs/search_tree.sy"
        flags = ["-O2", "--disable-pass=copy-prop,branch-fold", source]
        self.sinter(*flags, "--stop-after=isel", "-o", "stopped.mir")
        resumed = self.sinter("-S", "stopped.mir", "-o", "-").stdout
        self.assertEqual(resumed, self.sinter(*flags, "-S", "-o", "-").stdout)
        self.assertNotEqual(resumed, self.sinter("-O2", source, "-S", "-o", "-").stdout)

    def test_programs_work_without_any_one_machine_pass(self):
        passes = self.passes("-O2")
        for name, is_mandatory in passes[passes.index(("isel", True)):]:
            if not is_mandatory and ":" not in name:
                with self.subTest(name):
                    self.sinter("--test", "-O2", f"--target={os.uname().machine}", "--verify-each",
                                f"--disable-pass={name}", FOLDER or ROOT / "tests/programs/sysy")


if __name__ == "__main__":
    unittest.main()
