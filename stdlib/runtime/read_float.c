// getfloat: decimal and hexadecimal numbers, inf and nan, rounded correctly however many digits they have.
#include "decimal.h"
#include "input.h"
#include "sysy.h"

enum { fractionBits = 23, minExponent = -126, maxExponent = 127 };
enum { infinityBits = 0x7F800000, nanBits = 0x7FC00000 };

union Float {
  float value;
  unsigned bits;
};

union Double {
  double value;
  unsigned long bits;
};

static int lowerCase(int byte) {
  return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

// Moves past as much of `word` as the input has, and returns whether that was all of it.
static int readWord(const char* word) {
  for (; *word != 0; word++) {
    if (lowerCase(peekByte()) != *word) return 0;
    __sinter_next_input++;
  }
  return 1;
}

static long readExponent(const char* letter) {
  const long saturated = 1L << 40;
  if (!readWord(letter)) return 0;
  int isNegative = readSign();
  long magnitude = 0;
  for (int byte = peekByte(); isDigit(byte); byte = advance()) {
    if (magnitude < saturated) magnitude = magnitude * 10 + (byte - '0');
  }
  return isNegative ? -magnitude : magnitude;
}

// The bits of the float nearest to mantissa * 2^exponent. `isInexact` says that the true value is slightly larger.
static unsigned roundToFloat(unsigned long mantissa, long exponent, int isInexact) {
  if (mantissa == 0) return 0;
  for (; mantissa >> 62 == 0; mantissa <<= 1) exponent--;
  exponent += 62;  // Now that of the leading bit.
  if (exponent > maxExponent) return infinityBits;

  long dropped = 62 - fractionBits;
  if (exponent < minExponent) {
    dropped += minExponent - exponent;
    exponent = minExponent;
  }
  if (dropped > 63) return 0;
  unsigned long kept = mantissa >> dropped;
  unsigned long rest = mantissa - (kept << dropped);
  unsigned long half = 1ul << (dropped - 1);
  if (rest > half || (rest == half && (isInexact || kept % 2 == 1))) kept++;
  // The leading bit, and a carry out of the rounding, add themselves to the exponent field.
  return (unsigned)(((unsigned long)(exponent - minExponent) << fractionBits) + kept);
}

static int hexValue(int byte) {
  if (isDigit(byte)) return byte - '0';
  byte = lowerCase(byte);
  return byte >= 'a' && byte <= 'f' ? byte - 'a' + 10 : -1;
}

static unsigned readHexadecimal(void) {
  unsigned long mantissa = 0;
  long exponent = 0;
  int isInexact = 0;
  int inFraction = 0;
  for (int byte = peekByte(); hexValue(byte) >= 0 || (byte == '.' && !inFraction); byte = advance()) {
    if (byte == '.') {
      inFraction = 1;
    } else if (mantissa >> 56 == 0) {
      mantissa = mantissa * 16 + (unsigned long)hexValue(byte);
      if (inFraction) exponent -= 4;
    } else {
      if (byte != '0') isInexact = 1;
      if (!inFraction) exponent += 4;
    }
  }
  return roundToFloat(mantissa, exponent + readExponent("p"), isInexact);
}

static unsigned long leadingDigits(const struct Decimal* number, long count) {
  unsigned long value = 0;
  for (long i = 0; i < count; i++) value = value * 10 + (unsigned long)digitAt(number, i);
  return value;
}

// Most numbers take one operation on doubles that are exact. Rounding its result again is right, unless it lies
// exactly between two floats.
static int convertQuickly(const struct Decimal* number, unsigned* bits) {
  enum { exactDigits = 15, exactPowers = 22, extraBits = 29 };
  long power = number->point - number->count;
  if (number->count > exactDigits || power > exactPowers || power < -exactPowers) return 0;
  double scale = 1;
  for (long i = power < 0 ? -power : power; i > 0; i--) scale *= 10;
  double digits = (double)(long)leadingDigits(number, number->count);
  union Double wide;
  wide.value = power < 0 ? digits / scale : digits * scale;
  union Float narrow;
  narrow.value = (float)wide.value;
  *bits = narrow.bits;
  return wide.bits % (1ul << extraBits) != 1ul << (extraBits - 1);
}

static unsigned convertExactly(struct Decimal* number) {
  enum { maxPoint = 40, minPoint = -46, wantedBits = 44 };
  if (number->count == 0 || number->point < minPoint) return 0;
  if (number->point > maxPoint) return infinityBits;
  // A digit is worth about 10/3 bits. After this, the whole part has far more bits than a float, and fits a long.
  int shift = wantedBits - (int)number->point * 10 / 3;
  __sinter_scale_decimal(number, shift);
  return roundToFloat(leadingDigits(number, number->point), -shift, number->isInexact || number->count > number->point);
}

static unsigned readDecimal(int hasDigits) {
  struct Decimal number;
  number.count = 0;
  number.point = 0;
  number.isInexact = 0;
  int inFraction = 0;
  for (int byte = peekByte(); isDigit(byte) || (byte == '.' && !inFraction); byte = advance()) {
    if (byte == '.') {
      inFraction = 1;
      continue;
    }
    hasDigits = 1;
    if (byte != '0' || number.count > 0) {
      appendDigit(&number, byte - '0');
      if (!inFraction) number.point++;
    } else if (inFraction) {
      number.point--;
    }
  }
  if (!hasDigits) return 0;
  number.point += readExponent("e");
  unsigned bits;
  return convertQuickly(&number, &bits) ? bits : convertExactly(&number);
}

static unsigned readMagnitude(void) {
  int first = lowerCase(peekByte());
  if (first == 'n') return readWord("nan") ? nanBits : 0;
  if (first == 'i') {
    if (!readWord("inf")) return 0;
    readWord("inity");
    return infinityBits;
  }
  return readWord("0x") ? readHexadecimal() : readDecimal(first == '0');
}

float getfloat(void) {
  skipSpace();
  unsigned sign = readSign() ? 0x80000000u : 0;
  union Float result;
  result.bits = sign | readMagnitude();
  return result.value;
}
