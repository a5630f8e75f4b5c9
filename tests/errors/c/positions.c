// Messages point into the user's own file and line, whatever the preprocessor did to it.
#include <stdio.h>
#include "positions.h"
#define HALF(x) ((x) / missingInMacro)
int main(void) {
	int   spaced  =  /* comment */  missingAfterComment;
  int* nothing = NULL, after = EOF + missingAfterMacro;
  return 1 + HALF(4) + 2;
}
