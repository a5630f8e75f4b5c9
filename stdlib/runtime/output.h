// Buffered output for the standalone library.
#ifndef OUTPUT_H
#define OUTPUT_H

enum { bufferBytes = 65536 };

struct Stream {
  int isErrors;      // Standard error, not standard output.
  int flushesLines;  // Set for a terminal, where someone is watching.
  int used;
  char buffer[bufferBytes];
};

extern struct Stream __sinter_output;

void __sinter_flush(struct Stream* stream);

static inline void putByte(struct Stream* stream, int byte) {
  stream->buffer[stream->used++] = (char)byte;
  if (stream->used == bufferBytes || (byte == '\n' && stream->flushesLines)) __sinter_flush(stream);
}

#endif
