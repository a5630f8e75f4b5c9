// Exact decimal numbers, through which floats are read and printed with correct rounding.
#ifndef DECIMAL_H
#define DECIMAL_H

// A double has at most 767 significant digits.
enum { maxDecimalDigits = 800 };

// The number 0.DIGITS times ten to the power `point`. The first digit is not 0; zero has no digits.
struct Decimal {
  int count;
  long point;
  int isInexact;  // Non-zero digits were dropped from the end.
  unsigned char digits[maxDecimalDigits];
};

// Multiplies by two to the power `exponent`, which may be negative.
void __sinter_scale_decimal(struct Decimal* number, int exponent);

// Keeps the first `count` digits, rounding to nearest and ties to even.
void __sinter_round_decimal(struct Decimal* number, long count);

static inline int digitAt(const struct Decimal* number, long index) {
  return index >= 0 && index < number->count ? number->digits[index] : 0;
}

static inline void appendDigit(struct Decimal* number, int digit) {
  if (number->count < maxDecimalDigits) {
    number->digits[number->count++] = (unsigned char)digit;
  } else if (digit != 0) {
    number->isInexact = 1;
  }
}

#endif
