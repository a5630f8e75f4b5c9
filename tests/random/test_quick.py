"""A short campaign on fixed seeds."""
import unittest

import campaign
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

    def test_varied_pipelines_agree_with_gcc(self):
        self.assertEqual(campaign.main(["--seed", "200", "--count", "30", "--vary"]), 0)


if __name__ == "__main__":
    unittest.main()
