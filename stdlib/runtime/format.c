// putf and putfloat: printf's conversions, flags, widths and precisions.
#include <stdarg.h>

#include "field.h"
#include "format_float.h"
#include "system.h"
#include "sysy.h"

// Every kind of argument fits one word.
union Argument {
  unsigned long bits;
  double real;
  const char* text;
};

static int isOneOf(int letter, const char* letters) {
  while (*letters != 0 && *letters != letter) letters++;
  return *letters != 0;
}

static void emitInteger(struct Field* field, unsigned long value) {
  unsigned base = field->letter == 'x' ? 16 : field->letter == 'o' ? 8 : 10;
  long minimum = field->precision < 0 ? 1 : field->precision;
  if (field->precision >= 0) field->padsWithZeros = 0;
  if (isOneOf(field->letter, "di")) {
    emitSign(field, (long)value < 0);
    if ((long)value < 0) value = 0 - value;
  }
  if (field->isAlternate && base == 16 && value != 0) emitText(field, "0x");
  if (field->isAlternate && base == 8) {
    long withLeadingZero = 1;
    for (unsigned long rest = value; rest != 0; rest /= 8) withLeadingZero++;
    if (minimum < withLeadingZero) minimum = withLeadingZero;
  }
  emitRepeated(field, '0', field->zeros);
  __sinter_emit_digits(field, value, base, minimum);
}

static void emitArgument(struct Field* field, const union Argument* argument) {
  if (field->letter == 'c') {
    emit(field, (unsigned char)argument->bits);
  } else if (field->letter == 's') {
    for (long i = 0; i != field->precision && argument->text[i] != 0; i++) emit(field, argument->text[i]);
  } else if (isOneOf(field->letter, "aefg")) {
    __sinter_emit_float(field, argument->bits);
  } else {
    emitInteger(field, argument->bits);
  }
}

// A field with a width is formatted twice: first to measure it, then with its padding.
static void printField(struct Stream* stream, struct Field* field, const union Argument* argument) {
  long padding = 0;
  if (field->width > 0) {
    emitArgument(field, argument);
    padding = field->width - field->length;
  }
  field->stream = stream;
  if (field->padsWithZeros && !field->alignsLeft && !isOneOf(field->letter, "cs")) {
    field->zeros = padding;
  } else if (!field->alignsLeft) {
    emitRepeated(field, ' ', padding);
  }
  emitArgument(field, argument);
  if (field->alignsLeft) emitRepeated(field, ' ', padding);
}

static const char* readFlags(const char* format, struct Field* field) {
  for (; isOneOf(*format, "-0#+ "); format++) {
    if (*format == '-') field->alignsLeft = 1;
    if (*format == '0') field->padsWithZeros = 1;
    if (*format == '#') field->isAlternate = 1;
    if (*format == '+' || (*format == ' ' && field->positiveSign == 0)) field->positiveSign = *format;
  }
  return format;
}

static const char* readCount(const char* format, va_list* arguments, long* count) {
  if (*format == '*') {
    *count = va_arg(*arguments, int);
    return format + 1;
  }
  for (*count = 0; *format >= '0' && *format <= '9'; format++) *count = *count * 10 + (*format - '0');
  return format;
}

// Reads from just after the % to the conversion's letter, and sets `bits` to the size of an integer argument.
static const char* readConversion(const char* format, va_list* arguments, struct Field* field, int* bits) {
  format = readCount(readFlags(format, field), arguments, &field->width);
  if (field->width < 0) {
    field->alignsLeft = 1;
    field->width = -field->width;
  }
  field->precision = -1;
  if (*format == '.') format = readCount(format + 1, arguments, &field->precision);
  for (*bits = 32; isOneOf(*format, "hljzt"); format++) *bits = *format == 'h' ? *bits / 2 : 64;
  field->isUpperCase = isOneOf(*format, "AEFGX");
  field->letter = field->isUpperCase ? *format - 'A' + 'a' : *format;
  return format;
}

static void fetchArgument(va_list* arguments, int letter, int bits, union Argument* argument) {
  if (isOneOf(letter, "aefg")) {
    argument->real = va_arg(*arguments, double);
  } else if (letter == 's') {
    argument->text = va_arg(*arguments, const char*);
  } else if (bits == 64) {
    argument->bits = va_arg(*arguments, unsigned long);
  } else {
    unsigned long value = va_arg(*arguments, unsigned) & ((1ul << bits) - 1);
    int isNegative = isOneOf(letter, "di") && value >> (bits - 1) != 0;
    argument->bits = isNegative ? value - (1ul << bits) : value;
  }
}

static void print(struct Stream* stream, const char* format, va_list* arguments) {
  while (*format != 0) {
    if (*format != '%') {
      putByte(stream, *format++);
      continue;
    }
    struct Field field = {0};
    int bits;
    const char* letter = readConversion(format + 1, arguments, &field, &bits);
    if (isOneOf(field.letter, "acdefgiosux")) {
      union Argument argument;
      fetchArgument(arguments, field.letter, bits, &argument);
      printField(stream, &field, &argument);
      format = letter + 1;
    } else {  // %% is one percent sign, and an unknown conversion is printed as it stands.
      putByte(stream, '%');
      format = *letter == '%' ? letter + 1 : format + 1;
    }
  }
}

void putf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print(&__sinter_output, format, &arguments);
  va_end(arguments);
}

void putfloat(float value) {
  struct Field field = {.stream = &__sinter_output, .precision = -1, .letter = 'a'};
  union Argument argument;
  argument.real = value;
  __sinter_emit_float(&field, argument.bits);
}

static void printError(const char* format, va_list* arguments) {
  static struct Stream errors;
  errors.isErrors = 1;
  print(&errors, format, arguments);
  __sinter_flush(&errors);
}

void __sinter_print_error(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printError(format, &arguments);
  va_end(arguments);
}

void __sinter_fault(const char* format, ...) {
  __sinter_flush(&__sinter_output);
  va_list arguments;
  va_start(arguments, format);
  printError(format, &arguments);
  va_end(arguments);
  dieOfSignal(signalAbort);
}
