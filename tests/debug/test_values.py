"""A short run of values.py: all that gdb shows at -O2 is true, and much is shown."""
import unittest

from harness import TARGETS, ScratchTest
from values import compare


class Values(ScratchTest):
    def test_every_value_shown_is_true(self):
        for seed, target in enumerate(TARGETS):
            with self.subTest(target):
                wrong, counts = compare(seed, ["-O2", f"--target={target}"], self.folder)
                self.assertEqual(wrong, [])
                self.assertGreater(counts["scalars", True], counts["scalars", False] / 2)


if __name__ == "__main__":
    unittest.main()
