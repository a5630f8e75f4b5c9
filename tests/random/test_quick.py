"""A short campaign on fixed seeds."""
import shlex
import unittest

import campaign
from compare import HERE
from generator import generate


class QuickCampaign(unittest.TestCase):
    def test_a_seed_decides_the_program(self):
        self.assertEqual(generate(1, True), generate(1, True))
        self.assertNotEqual(generate(1, True), generate(2, True))

    def test_optimised_programs_agree_with_gcc(self):
        self.assertEqual(campaign.main(["--count", "40"]), 0)

    def test_other_modes_agree_with_gcc(self):
        modes = ["--flags=-O0", "--flags=-O2 --checked --verify-each", "--flags=-O2 --register-limit=6 --verify-each"]
        self.assertEqual(campaign.main(["--seed", "100", "--count", "10", *modes]), 0)

    def test_loops_of_every_width_agree_with_gcc(self):
        self.assertEqual(campaign.main(["--dialect", "lanes", "--count", "10"]), 0)
        baseline = ["--target=x86_64", "--flags=-O2 --verify-each -march=x86-64"]
        self.assertEqual(campaign.main(["--dialect", "lanes", "--seed", "10", "--count", "4", *baseline]), 0)

    def test_programs_of_two_files_agree_with_gcc(self):
        self.assertEqual(campaign.main(["--dialect", "systems", "--count", "10"]), 0)

    def test_parallel_loops_agree_with_gcc(self):
        threads = "--flags=-O2 --verify-each --threads=3 --thread-threshold=0"
        shuffled = f"{threads} {shlex.quote(str(HERE / 'shuffled_threads.c'))}"
        self.assertEqual(campaign.main(["--dialect", "nests", "--count", "20", f"{threads} -g", shuffled]), 0)

    def test_varied_pipelines_agree_with_gcc(self):
        self.assertEqual(campaign.main(["--seed", "200", "--count", "30", "--vary"]), 0)


if __name__ == "__main__":
    unittest.main()
