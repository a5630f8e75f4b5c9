#include "decimal.h"

// A digit shifted by this much, plus a carry, still fits 64 bits.
enum { maxShift = 56, maxCarryDigits = 18 };

static void trimZeros(struct Decimal* number) {
  while (number->count > 0 && number->digits[number->count - 1] == 0) number->count--;
}

// Long multiplication, from the last digit to the first.
static void shiftLeft(struct Decimal* number, int shift) {
  unsigned char reversed[maxDecimalDigits + maxCarryDigits];
  int length = 0;
  unsigned long carry = 0;
  for (int i = number->count - 1; i >= 0 || carry != 0; i--) {
    carry += (unsigned long)digitAt(number, i) << shift;
    reversed[length++] = (unsigned char)(carry % 10);
    carry /= 10;
  }
  number->point += length - number->count;
  number->count = 0;
  while (length > 0) appendDigit(number, reversed[--length]);
}

// Long division, from the first digit on, until nothing remains.
static void shiftRight(struct Decimal* number, int shift) {
  int length = number->count;
  unsigned long remainder = 0;
  number->count = 0;
  for (int i = 0; i < length || remainder != 0; i++) {
    remainder = remainder * 10 + (i < length ? number->digits[i] : 0);
    int digit = (int)(remainder >> shift);
    remainder &= (1ul << shift) - 1;
    if (digit == 0 && number->count == 0) {
      number->point--;
    } else {
      appendDigit(number, digit);
    }
  }
}

void __sinter_scale_decimal(struct Decimal* number, int exponent) {
  for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= maxShift) {
    int shift = left < maxShift ? left : maxShift;
    if (exponent > 0) {
      shiftLeft(number, shift);
    } else {
      shiftRight(number, shift);
    }
  }
  trimZeros(number);
}

void __sinter_round_decimal(struct Decimal* number, long count) {
  if (count >= number->count) return;
  int next = digitAt(number, count);
  int isTie = next == 5 && count + 1 == number->count && !number->isInexact;
  int roundsUp = isTie ? digitAt(number, count - 1) % 2 == 1 : next >= 5;
  number->count = count < 0 ? 0 : (int)count;
  if (roundsUp) {
    while (number->count > 0 && number->digits[number->count - 1] == 9) number->count--;
    if (number->count == 0) {
      number->point++;
      appendDigit(number, 0);
    }
    number->digits[number->count - 1]++;
  }
  trimZeros(number);
}
