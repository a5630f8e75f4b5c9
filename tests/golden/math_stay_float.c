// Both targets: no conversion to double and back; the absolute value is exact in single precision.
#include <math.h>
float math_stay_float(float cover) { return (float)fabs(cover) * 255 + 0.5f; }
