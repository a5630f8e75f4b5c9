"""Promotion places every phi that is needed, however tangled the gotos and wherever the variables are used."""
import random
import unittest

from harness import LEVELS, ScratchTest

FUNCTIONS = 150
VARIABLES = 5


def function(name: str, rng: random.Random) -> str:
    """Each variable is used in a few neighbouring labels, so that most are dead in most of the function."""
    labels = rng.randint(4, 16)
    lines = [f"unsigned {name}(unsigned sum) {{", "  int fuel = 60;"]
    lines += [f"  unsigned v{v} = {v + 1};" for v in range(VARIABLES)]
    homes = [rng.randrange(labels) for _ in range(VARIABLES)]
    for label in range(labels):
        lines.append(f"l{label}: sum = sum * 1103515245 + {label};")
        for v, home in enumerate(homes):
            if 0 <= label - home <= 3:
                lines.append(rng.choice([f"  v{v} = sum;", f"  sum += v{v};", f"  if (sum & 512) v{v} += sum;", ""]))
        target = rng.choice([rng.randrange(labels), max(label - 1, 0), min(label + 2, labels - 1)])
        lines.append(f"  if (sum >> {rng.randint(10, 25)} & 1 && --fuel > 0) goto l{target};")
    return "\n".join([*lines, "  return sum;", "}"])


class ControlFlow(ScratchTest):
    def test_both_levels_agree(self) -> None:
        rng = random.Random(1)
        functions = "\n".join(function(f"f{i}", rng) for i in range(FUNCTIONS))
        calls = "".join(f'printf("%u\\n", f{i}(seed));' for i in range(FUNCTIONS))
        self.write("tangles.c", f"int printf(const char *, ...);\n{functions}\n"
                                f"int main(void) {{ for (unsigned seed = 0; seed < 20; ++seed) {{ {calls} }} }}\n")
        plain, optimised = (self.sinter(level, "--verify-each", "--run", "tangles.c").stdout for level in LEVELS)
        self.assertEqual(len(plain.splitlines()), 20 * FUNCTIONS)
        self.assertEqual(plain, optimised)


if __name__ == "__main__":
    unittest.main()
