// The floating-point conversions of printf-style formatting.
#ifndef FORMAT_FLOAT_H
#define FORMAT_FLOAT_H

#include "field.h"

// Emits the double that has these bits, for %a, %e, %f or %g.
void __sinter_emit_float(struct Field* field, unsigned long bits);

#endif
