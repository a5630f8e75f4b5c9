// Buffered input for the standalone library.
#ifndef INPUT_H
#define INPUT_H

enum { endOfInput = -1 };

extern const unsigned char* __sinter_next_input;
extern const unsigned char* __sinter_input_end;

// Reads more input, and returns its first byte or endOfInput.
int __sinter_refill(void);

static inline int peekByte(void) {
  return __sinter_next_input != __sinter_input_end ? *__sinter_next_input : __sinter_refill();
}

// Moves past the byte that peekByte() returned, and peeks at the next.
static inline int advance(void) {
  __sinter_next_input++;
  return peekByte();
}

static inline int isDigit(int byte) {
  return byte >= '0' && byte <= '9';
}

// Moves past an optional sign, and returns whether it was a minus.
static inline int readSign(void) {
  int byte = peekByte();
  if (byte == '-' || byte == '+') __sinter_next_input++;
  return byte == '-';
}

static inline void skipSpace(void) {
  int byte = peekByte();
  while (byte == ' ' || (byte >= '\t' && byte <= '\r')) byte = advance();
}

#endif
