#include "field.h"

void __sinter_emit_digits(struct Field* field, unsigned long value, unsigned base, long minimum) {
  char digits[22];
  int count = 0;
  for (; value != 0; value /= base) digits[count++] = "0123456789abcdef"[value % base];
  emitRepeated(field, '0', minimum - count);
  while (count > 0) emit(field, digits[--count]);
}
