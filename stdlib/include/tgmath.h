/* Mathematical functions that choose their precision by their arguments. glibc's own header needs a _Float128. */
#ifndef __SINTER_TGMATH_H
#define __SINTER_TGMATH_H

#include <complex.h>
#include <math.h>

/* A value of the type that an argument counts as: an integer counts as a double. Sums of these give the common type. */
#define __TG(x) _Generic((x) + 0.0f, float: _Generic((x) + 0, float: 0.0f, default: 0.0), default: (x) + 0.0f)

#define __TG_REAL(type, name) _Generic(type, float: name##f, double: name, long double: name##l)
#define __TG_CHOOSE(type, real, complex_)                                  \
  _Generic(type, float: real##f, double: real, long double: real##l,       \
           float _Complex: complex_##f, double _Complex: complex_, long double _Complex: complex_##l)

#define acos(x) __TG_CHOOSE(__TG(x), acos, cacos)(x)
#define asin(x) __TG_CHOOSE(__TG(x), asin, casin)(x)
#define atan(x) __TG_CHOOSE(__TG(x), atan, catan)(x)
#define acosh(x) __TG_CHOOSE(__TG(x), acosh, cacosh)(x)
#define asinh(x) __TG_CHOOSE(__TG(x), asinh, casinh)(x)
#define atanh(x) __TG_CHOOSE(__TG(x), atanh, catanh)(x)
#define cos(x) __TG_CHOOSE(__TG(x), cos, ccos)(x)
#define sin(x) __TG_CHOOSE(__TG(x), sin, csin)(x)
#define tan(x) __TG_CHOOSE(__TG(x), tan, ctan)(x)
#define cosh(x) __TG_CHOOSE(__TG(x), cosh, ccosh)(x)
#define sinh(x) __TG_CHOOSE(__TG(x), sinh, csinh)(x)
#define tanh(x) __TG_CHOOSE(__TG(x), tanh, ctanh)(x)
#define exp(x) __TG_CHOOSE(__TG(x), exp, cexp)(x)
#define log(x) __TG_CHOOSE(__TG(x), log, clog)(x)
#define sqrt(x) __TG_CHOOSE(__TG(x), sqrt, csqrt)(x)
#define fabs(x) __TG_CHOOSE(__TG(x), fabs, cabs)(x)
#define pow(x, y) __TG_CHOOSE(__TG(x) + __TG(y), pow, cpow)(x, y)

#define carg(x) __TG_CHOOSE(__TG(x), carg, carg)(x)
#define cimag(x) __TG_CHOOSE(__TG(x), cimag, cimag)(x)
#define conj(x) __TG_CHOOSE(__TG(x), conj, conj)(x)
#define cproj(x) __TG_CHOOSE(__TG(x), cproj, cproj)(x)
#define creal(x) __TG_CHOOSE(__TG(x), creal, creal)(x)

#define cbrt(x) __TG_REAL(__TG(x), cbrt)(x)
#define ceil(x) __TG_REAL(__TG(x), ceil)(x)
#define erf(x) __TG_REAL(__TG(x), erf)(x)
#define erfc(x) __TG_REAL(__TG(x), erfc)(x)
#define exp2(x) __TG_REAL(__TG(x), exp2)(x)
#define expm1(x) __TG_REAL(__TG(x), expm1)(x)
#define floor(x) __TG_REAL(__TG(x), floor)(x)
#define ilogb(x) __TG_REAL(__TG(x), ilogb)(x)
#define lgamma(x) __TG_REAL(__TG(x), lgamma)(x)
#define llrint(x) __TG_REAL(__TG(x), llrint)(x)
#define llround(x) __TG_REAL(__TG(x), llround)(x)
#define log10(x) __TG_REAL(__TG(x), log10)(x)
#define log1p(x) __TG_REAL(__TG(x), log1p)(x)
#define log2(x) __TG_REAL(__TG(x), log2)(x)
#define logb(x) __TG_REAL(__TG(x), logb)(x)
#define lrint(x) __TG_REAL(__TG(x), lrint)(x)
#define lround(x) __TG_REAL(__TG(x), lround)(x)
#define nearbyint(x) __TG_REAL(__TG(x), nearbyint)(x)
#define rint(x) __TG_REAL(__TG(x), rint)(x)
#define round(x) __TG_REAL(__TG(x), round)(x)
#define tgamma(x) __TG_REAL(__TG(x), tgamma)(x)
#define trunc(x) __TG_REAL(__TG(x), trunc)(x)

#define atan2(x, y) __TG_REAL(__TG(x) + __TG(y), atan2)(x, y)
#define copysign(x, y) __TG_REAL(__TG(x) + __TG(y), copysign)(x, y)
#define fdim(x, y) __TG_REAL(__TG(x) + __TG(y), fdim)(x, y)
#define fmax(x, y) __TG_REAL(__TG(x) + __TG(y), fmax)(x, y)
#define fmin(x, y) __TG_REAL(__TG(x) + __TG(y), fmin)(x, y)
#define fmod(x, y) __TG_REAL(__TG(x) + __TG(y), fmod)(x, y)
#define hypot(x, y) __TG_REAL(__TG(x) + __TG(y), hypot)(x, y)
#define nextafter(x, y) __TG_REAL(__TG(x) + __TG(y), nextafter)(x, y)
#define remainder(x, y) __TG_REAL(__TG(x) + __TG(y), remainder)(x, y)

#define frexp(x, y) __TG_REAL(__TG(x), frexp)(x, y)
#define ldexp(x, y) __TG_REAL(__TG(x), ldexp)(x, y)
#define nexttoward(x, y) __TG_REAL(__TG(x), nexttoward)(x, y)
#define scalbln(x, y) __TG_REAL(__TG(x), scalbln)(x, y)
#define scalbn(x, y) __TG_REAL(__TG(x), scalbn)(x, y)
#define remquo(x, y, quotient) __TG_REAL(__TG(x) + __TG(y), remquo)(x, y, quotient)
#define fma(x, y, z) __TG_REAL(__TG(x) + __TG(y) + __TG(z), fma)(x, y, z)

#endif
