// The floating-point conversions of printf, exact at any precision.
#include "format_float.h"

#include "decimal.h"

enum { fractionBits = 52, fractionDigits = 13, exponentBias = 1023, specialExponent = 2047, defaultPrecision = 6 };

static void emitExponent(struct Field* field, int letter, long exponent, int minimumDigits) {
  emit(field, letter);
  emit(field, exponent < 0 ? '-' : '+');
  __sinter_emit_digits(field, (unsigned long)(exponent < 0 ? -exponent : exponent), 10, minimumDigits);
}

// %a. Without a precision, it shows just the digits that the value needs.
static void emitHexadecimal(struct Field* field, unsigned long mantissa, int exponent) {
  int digits = fractionDigits;
  if (field->precision < 0) {
    for (; digits > 0 && mantissa % 16 == 0; digits--) mantissa /= 16;
  } else if (field->precision < fractionDigits) {
    digits = (int)field->precision;
    int dropped = 4 * (fractionDigits - digits);
    unsigned long isOdd = (mantissa >> dropped) % 2;
    mantissa = (mantissa + (1ul << (dropped - 1)) - 1 + isOdd) >> dropped;
  }
  emitText(field, "0x");
  emitRepeated(field, '0', field->zeros);
  __sinter_emit_digits(field, mantissa >> (4 * digits), 16, 1);
  if (digits > 0 || field->isAlternate) emit(field, '.');
  __sinter_emit_digits(field, mantissa & ((1ul << (4 * digits)) - 1), 16, digits);
  emitRepeated(field, '0', field->precision - digits);
  emitExponent(field, 'p', exponent, 1);
}

// Emits the digits with a point before the one at index `point`, and `precision` digits from there on.
static void emitWithPoint(struct Field* field, const struct Decimal* number, long point, long precision) {
  emitRepeated(field, '0', field->zeros);
  if (point <= 0) emit(field, '0');
  for (long i = 0; i < point; i++) emit(field, '0' + digitAt(number, i));
  if (precision > 0 || field->isAlternate) emit(field, '.');
  for (long i = 0; i < precision; i++) emit(field, '0' + digitAt(number, point + i));
}

static void emitFixed(struct Field* field, struct Decimal* number, long precision) {
  __sinter_round_decimal(number, number->point + precision);
  emitWithPoint(field, number, number->point, precision);
}

static void emitScientific(struct Field* field, struct Decimal* number, long precision) {
  __sinter_round_decimal(number, precision + 1);
  emitWithPoint(field, number, 1, precision);
  emitExponent(field, 'e', number->point - 1, 2);
}

// %g: whichever of the two is shorter, without trailing zeros.
static void emitGeneral(struct Field* field, struct Decimal* number, long precision) {
  if (precision == 0) precision = 1;
  __sinter_round_decimal(number, precision);
  long shown = field->isAlternate ? precision : number->count;
  if (number->point < -3 || number->point > precision) {
    emitScientific(field, number, shown - 1);
  } else {
    emitFixed(field, number, shown > number->point ? shown - number->point : 0);
  }
}

static void convertToDecimal(unsigned long mantissa, int exponent, struct Decimal* number) {
  number->count = 0;
  number->isInexact = 0;
  number->point = 1;
  if (mantissa == 0) return;
  unsigned long place = 1;
  for (; mantissa / place >= 10; place *= 10) number->point++;
  for (; place != 0; place /= 10) appendDigit(number, (int)(mantissa / place % 10));
  __sinter_scale_decimal(number, exponent - fractionBits);
}

void __sinter_emit_float(struct Field* field, unsigned long bits) {
  int biased = (int)(bits >> fractionBits) & specialExponent;
  unsigned long mantissa = bits & ((1ul << fractionBits) - 1);
  emitSign(field, (long)bits < 0);
  if (biased == specialExponent) {
    field->padsWithZeros = 0;
    emitText(field, mantissa == 0 ? "inf" : "nan");
    return;
  }
  if (biased != 0) mantissa += 1ul << fractionBits;
  int exponent = mantissa == 0 ? 0 : (biased == 0 ? 1 : biased) - exponentBias;
  if (field->letter == 'a') {
    emitHexadecimal(field, mantissa, exponent);
    return;
  }

  struct Decimal number;
  convertToDecimal(mantissa, exponent, &number);
  long precision = field->precision < 0 ? defaultPrecision : field->precision;
  if (field->letter == 'f') {
    emitFixed(field, &number, precision);
  } else if (field->letter == 'e') {
    emitScientific(field, &number, precision);
  } else {
    emitGeneral(field, &number, precision);
  }
}
