// Both targets: floor is one rounding instruction, not a call.
#include <math.h>
double math_inline(double x) { return x - floor(x); }
