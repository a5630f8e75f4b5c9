// Folded products and quotients neither overflow on the way nor lose an infinity.
#include <complex.h>
#include <math.h>
#include <stdio.h>

#define PARTS(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))

static double complex folded[] = {
    PARTS(1e200, 1e200) / PARTS(1e200, 1e200),
    PARTS(1e-200, 1e-200) / PARTS(1e-200, 2e-200),
    1e300 / PARTS(1e300, -1e300),
    PARTS(1, -1) / PARTS(0, 0),
    PARTS(1, 2) / PARTS(INFINITY, 1),
    PARTS(INFINITY, INFINITY) / PARTS(2, 0),
    PARTS(INFINITY, INFINITY) * PARTS(0, 1),
    PARTS(INFINITY, NAN) * PARTS(1, 1),
    PARTS(0x1p512, 0x1p511) * PARTS(0x1p512, 0x1p511) / 4,
    PARTS(1, 2) * PARTS(3, -4),
};

int main(void) {
  for (unsigned i = 0; i < sizeof folded / sizeof *folded; i++) {
    if (isnan(cimag(folded[i]))) {
      printf("%g\n", creal(folded[i]));
    } else {
      printf("%g %g\n", creal(folded[i]), cimag(folded[i]));
    }
  }
  printf("%g\n", __real__(PARTS(1e200, 0) / PARTS(2e200, 0)));
}
