"""--emit=ast shows types, implicit conversions and constant values."""
import unittest

from harness import ScratchTest

SOURCE = """\
int a[2] = {0, 7};
int main() { if (a[1] < 2 * 1.5) return 1; return 0; }
"""
TREE = """\
variable a : int[2]  @1:5
  initial +0 : int = 0  @1:5
  initial +4 : int = 7  @1:5
function main : int (void)  @2:5
  block  @2:12
    if  @2:14
      binary < : int  @2:23
        convert : float  @2:19
          index : int  @2:19
            decay : int *  @2:18
              name a : int[2]  @2:18
            number : int = 1  @2:20
        binary * : float = 3  @2:27
          convert : float = 2  @2:25
            number : int = 2  @2:25
          number : float = 1.5  @2:29
      return  @2:34
        number : int = 1  @2:41
    return  @2:44
      number : int = 0  @2:51
"""


class SyntaxTree(ScratchTest):
    def test_a_small_program(self):
        self.write("small.sy", SOURCE)
        self.assertEqual(self.sinter("--emit=ast", "small.sy", "-o", "-").stdout, TREE)


if __name__ == "__main__":
    unittest.main()
