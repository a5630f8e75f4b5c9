// What the parts of printf-style formatting share.
#ifndef FIELD_H
#define FIELD_H

#include "output.h"

// One conversion, such as %-8.3f, and where its text goes.
struct Field {
  struct Stream* stream;  // Null while the text is only being measured.
  long length;            // Of the text so far.
  long zeros;             // To go between the sign or prefix and the digits.

  int alignsLeft;
  int padsWithZeros;
  int isAlternate;
  int positiveSign;  // '+', ' ' or 0.
  long width;
  long precision;  // Negative if none is given.
  int letter;      // In lower case.
  int isUpperCase;
};

static inline void emit(struct Field* field, int byte) {
  field->length++;
  if (field->isUpperCase && byte >= 'a' && byte <= 'z') byte += 'A' - 'a';
  if (field->stream) putByte(field->stream, byte);
}

static inline void emitText(struct Field* field, const char* text) {
  for (; *text != 0; text++) emit(field, *text);
}

static inline void emitRepeated(struct Field* field, int byte, long count) {
  for (; count > 0; count--) emit(field, byte);
}

static inline void emitSign(struct Field* field, int isNegative) {
  if (isNegative || field->positiveSign != 0) emit(field, isNegative ? '-' : field->positiveSign);
}

// Emits the digits of `value`, with leading zeros if there are fewer than `minimum`.
void __sinter_emit_digits(struct Field* field, unsigned long value, unsigned base, long minimum);

#endif
