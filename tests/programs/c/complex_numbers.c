// Complex arithmetic, its conversions, and the signs and infinities that C asks for.
#include <complex.h>
#include <math.h>
#include <stdio.h>

#define PARTS(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))

static double complex folded = (1 + 2 * I) * (3 - I) / 2;
static struct { char tag; float complex value; } held = {'h', 1.5f - 2.0if};

static void show(long double complex z) { printf("%Lg%+Lgi\n", creall(z), cimagl(z)); }
static float complex halve(float complex z) { return z / 2; }

int main(int count, char **words) {
  double complex z = PARTS(count, 2);
  show(folded);
  show(halve(held.value));
  show(z * z - 1);
  show(5 / z);
  show(~z + -z);
  z *= I;
  __imag__ z += 10;
  z++;
  show(z);
  show(PARTS(1, -0.0) + count);
  show(count - PARTS(1, 0.0));
  printf("%d\n", isinf(creal(PARTS(INFINITY, NAN) * PARTS(count, 1))) != 0);
  printf("%d %d %d %d %g\n", z == z, z != creal(z), !z, (_Bool)(I * count), (double)z);
  _Complex int gaussian = 3 + 4i;
  gaussian *= gaussian;
  printf("%d %d %g\n", __real__ gaussian, __imag__ gaussian, cabs(count ? gaussian : z));
}
