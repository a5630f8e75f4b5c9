// Printing bytes and integers.
#include "output.h"

#include "system.h"
#include "sysy.h"

struct Stream __sinter_output;

void __sinter_flush(struct Stream* stream) {
  int descriptor = stream->isErrors ? 2 : 1;
  for (long done = 0; done < stream->used;) {
    long written = __sinter_syscall(descriptor, (long)(stream->buffer + done), stream->used - done, 0, 0, sysWrite);
    if (written == interruptedCall) continue;
    if (written <= 0) break;
    done += written;
  }
  stream->used = 0;
}

void putch(int byte) {
  putByte(&__sinter_output, byte);
}

void putint(int value) {
  char digits[10];
  int count = 0;
  unsigned magnitude = value < 0 ? 0u - (unsigned)value : (unsigned)value;
  do {
    digits[count++] = (char)('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude != 0);
  if (value < 0) putByte(&__sinter_output, '-');
  while (count > 0) putByte(&__sinter_output, digits[--count]);
}
