// Reading bytes and integers.
#include "input.h"

#include "output.h"
#include "system.h"
#include "sysy.h"

static unsigned char buffer[bufferBytes];
static int hasEnded;

const unsigned char* __sinter_next_input;
const unsigned char* __sinter_input_end;

int __sinter_refill(void) {
  if (hasEnded) return endOfInput;
  __sinter_flush(&__sinter_output);  // The read may wait for an answer to what was printed.
  long count;
  do {
    count = __sinter_syscall(0, (long)buffer, bufferBytes, 0, 0, sysRead);
  } while (count == interruptedCall);
  hasEnded = count <= 0;
  if (hasEnded) return endOfInput;
  __sinter_next_input = buffer;
  __sinter_input_end = buffer + count;
  return buffer[0];
}

int getch(void) {
  int byte = peekByte();
  if (byte != endOfInput) __sinter_next_input++;
  return byte;
}

int getint(void) {
  skipSpace();
  int isNegative = readSign();
  unsigned magnitude = 0;
  for (int byte = peekByte(); isDigit(byte); byte = advance()) magnitude = magnitude * 10 + (unsigned)(byte - '0');
  return (int)(isNegative ? 0u - magnitude : magnitude);
}
