// Compresses made-up text and tables by finding repeats and then Huffman-coding the result, unpacks them again, and
// checks that nothing changed. Exercises bytes, shifts, hash chains and unpredictable branches.
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  inputBytes = 6 << 20,
  windowBytes = 1 << 15,
  hashBits = 15,
  shortestMatch = 4,
  longestMatch = 259,
  longestChain = 24,
  tokensPerBlock = 1 << 14,
  endOfBlock = 256,
  firstLengthSymbol = 257,
  rangeSymbols = 32,
  alphabet = firstLengthSymbol + rangeSymbols,
  longestCode = 15,
};

struct Buffer {
  uint8_t* bytes;
  size_t size, capacity;
};

static void append(struct Buffer* buffer, uint8_t byte) {
  if (buffer->size == buffer->capacity) {
    buffer->capacity = buffer->capacity ? buffer->capacity * 2 : 4096;
    buffer->bytes = realloc(buffer->bytes, buffer->capacity);
    if (!buffer->bytes) abort();
  }
  buffer->bytes[buffer->size++] = byte;
}

// The input

static uint32_t nextRandom(void) {
  static uint64_t state = 20240229;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 33);
}

// Small numbers are much the likeliest, as common words are.
static uint32_t skewed(uint32_t limit) {
  limit = nextRandom() % limit + 1;
  limit = nextRandom() % limit + 1;
  return nextRandom() % limit;
}

static struct Buffer makeInput(void) {
  static char words[2000][12];
  for (size_t word = 0; word < sizeof words / sizeof *words; word++) {
    for (uint32_t at = 2 + nextRandom() % 9; at-- > 0;) words[word][at] = "etaoinshrdlucmfwypvbgkqjxz"[skewed(26)];
  }
  struct Buffer input = {0};
  for (uint32_t reading = 0; input.size < inputBytes;) {
    for (int count = 0; count < 3000; count++) {
      for (const char* letter = words[skewed(2000)]; *letter; letter++) append(&input, (uint8_t)*letter);
      append(&input, count % 11 == 10 ? '\n' : ' ');
    }
    for (int count = 0; count < 1000; count++) {
      reading += skewed(8);
      for (int shift = 0; shift < 32; shift += 8) append(&input, (uint8_t)(reading >> shift));
    }
  }
  return input;
}

static uint32_t checksum(const struct Buffer* buffer) {
  static uint32_t table[256];
  for (uint32_t byte = 0; byte < 256; byte++) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
  }
  uint32_t remainder = UINT32_MAX;
  for (size_t at = 0; at < buffer->size; at++)
    remainder = remainder >> 8 ^ table[(remainder ^ buffer->bytes[at]) & 255];
  return ~remainder;
}

// Bits, lowest first

struct Bits {
  struct Buffer buffer;
  size_t next;  // When reading.
  uint64_t held;
  int count;
};

static void putBits(struct Bits* out, uint32_t value, int count) {
  out->held |= (uint64_t)value << out->count;
  for (out->count += count; out->count >= 8; out->count -= 8) {
    append(&out->buffer, (uint8_t)out->held);
    out->held >>= 8;
  }
}

static uint32_t peekBits(struct Bits* in, int count) {
  for (; in->count < count; in->count += 8) {
    if (in->next < in->buffer.size) in->held |= (uint64_t)in->buffer.bytes[in->next++] << in->count;
  }
  return in->held & ((1U << count) - 1);
}

static uint32_t takeBits(struct Bits* in, int count) {
  uint32_t value = peekBits(in, count);
  in->held >>= count;
  in->count -= count;
  return value;
}

// Huffman codes

struct Code {
  uint32_t frequency[alphabet];
  uint8_t length[alphabet];
  uint16_t bits[alphabet];
};

struct Heap {
  struct Entry {
    uint32_t weight;
    int node;
  } entries[alphabet];
  int size;
};

static void push(struct Heap* heap, struct Entry entry) {
  int at = heap->size++;
  for (; at > 0 && heap->entries[(at - 1) / 2].weight > entry.weight; at = (at - 1) / 2) {
    heap->entries[at] = heap->entries[(at - 1) / 2];
  }
  heap->entries[at] = entry;
}

static struct Entry pop(struct Heap* heap) {
  struct Entry least = heap->entries[0], last = heap->entries[--heap->size];
  int at = 0;
  for (int child; (child = 2 * at + 1) < heap->size; at = child) {
    if (child + 1 < heap->size && heap->entries[child + 1].weight < heap->entries[child].weight) child++;
    if (heap->entries[child].weight >= last.weight) break;
    heap->entries[at] = heap->entries[child];
  }
  heap->entries[at] = last;
  return least;
}

// Returns the longest length. `flattening` makes the weights more alike, and so the tree shallower.
static int chooseLengths(struct Code* code, int flattening) {
  struct Heap heap = {.size = 0};
  int parent[2 * alphabet] = {0};
  for (int symbol = 0; symbol < alphabet; symbol++) {
    if (code->frequency[symbol]) push(&heap, (struct Entry){(code->frequency[symbol] >> flattening) + 1, symbol});
  }
  for (int node = alphabet; heap.size > 1; node++) {
    struct Entry first = pop(&heap), second = pop(&heap);
    parent[first.node] = parent[second.node] = node;
    push(&heap, (struct Entry){first.weight + second.weight, node});
  }
  int longest = 0;
  for (int symbol = 0; symbol < alphabet; symbol++) {
    int depth = 0;
    for (int node = symbol; parent[node]; node = parent[node]) depth++;
    code->length[symbol] = (uint8_t)(depth == 0 && code->frequency[symbol] ? 1 : depth);
    if (depth > longest) longest = depth;
  }
  return longest;
}

// The lengths alone decide the codes, so they are all that the unpacker needs.
static void assignBits(struct Code* code) {
  unsigned next = 0;
  for (int length = 1; length <= longestCode; length++, next <<= 1) {
    for (int symbol = 0; symbol < alphabet; symbol++) {
      if (code->length[symbol] != length) continue;
      code->bits[symbol] = 0;
      for (int bit = 0; bit < length; bit++) code->bits[symbol] |= (next >> bit & 1) << (length - 1 - bit);
      next++;
    }
  }
}

static void writeCode(struct Bits* out, struct Code* code) {
  for (int flattening = 0; chooseLengths(code, flattening) > longestCode;) flattening++;
  assignBits(code);
  for (int symbol = 0; symbol < alphabet; symbol++) putBits(out, code->length[symbol], 4);
}

struct Decoder {
  struct Code code;
  uint16_t symbolFor[1 << longestCode];
};

static void readCode(struct Bits* in, struct Decoder* decoder) {
  struct Code* code = &decoder->code;
  for (int symbol = 0; symbol < alphabet; symbol++) code->length[symbol] = (uint8_t)takeBits(in, 4);
  assignBits(code);
  for (uint16_t symbol = 0; symbol < alphabet; symbol++) {
    if (code->length[symbol] == 0) continue;
    for (int at = code->bits[symbol]; at < 1 << longestCode; at += 1 << code->length[symbol]) {
      decoder->symbolFor[at] = symbol;
    }
  }
}

static int readSymbol(struct Bits* in, const struct Decoder* decoder) {
  int symbol = decoder->symbolFor[peekBits(in, longestCode)];
  takeBits(in, decoder->code.length[symbol]);
  return symbol;
}

// A length or a distance is a symbol for its two leading bits and its size, then the other bits as they are.

struct Split {
  uint8_t symbol, extraCount;
  uint16_t extra;
};

static struct Split split(unsigned number) {
  uint8_t extraCount = 0;
  while (number >> extraCount >= 4) extraCount++;
  return (struct Split){(uint8_t)(2 * extraCount + (number >> extraCount)), extraCount,
                        (uint16_t)(number & ((1U << extraCount) - 1))};
}

static unsigned join(struct Bits* in, int symbol) {
  if (symbol < 4) return (unsigned)symbol;
  int extraCount = symbol / 2 - 1;
  return (2U + (symbol & 1)) << extraCount | takeBits(in, extraCount);
}

// Repeats

struct Token {
  uint16_t length;  // 0 for a single byte.
  uint16_t value;   // The byte, or how far back the repeat is.
};

static int32_t latest[1 << hashBits], earlier[windowBytes];

// Files the position under its first bytes, and returns the last position that had the same hash.
static int32_t remember(const uint8_t* bytes, int32_t at) {
  uint32_t word;
  memcpy(&word, bytes + at, sizeof word);
  int32_t* head = &latest[word * 2654435761U >> (32 - hashBits)];
  earlier[at % windowBytes] = *head;
  *head = at;
  return earlier[at % windowBytes];
}

static struct Token nextToken(const struct Buffer* input, int32_t at) {
  const uint8_t* here = input->bytes + at;
  struct Token best = {0, *here};
  int32_t left = (int32_t)input->size - at;
  if (left < 2 * shortestMatch) return best;
  int limit = left - shortestMatch < longestMatch ? left - shortestMatch : longestMatch;
  int32_t candidate = remember(input->bytes, at);
  for (int tries = longestChain; tries > 0 && candidate >= 0 && at - candidate < windowBytes; tries--) {
    const uint8_t* there = input->bytes + candidate;
    if (there[best.length] == here[best.length]) {
      int length = 0;
      while (length < limit && there[length] == here[length]) length++;
      if (length >= shortestMatch && length > best.length) best = (struct Token){length, at - candidate};
    }
    candidate = earlier[candidate % windowBytes];
  }
  for (int skipped = 1; skipped < best.length; skipped++) remember(input->bytes, at + skipped);
  return best;
}

// Counts the symbol if there is nowhere to write it yet.
static void putSymbol(struct Bits* out, struct Code* code, int symbol, struct Split extra) {
  if (!out) {
    code->frequency[symbol]++;
    return;
  }
  putBits(out, code->bits[symbol], code->length[symbol]);
  putBits(out, extra.extra, extra.extraCount);
}

static void putTokens(struct Bits* out, struct Code codes[2], const struct Token* token, const struct Token* end) {
  for (; token != end; token++) {
    if (token->length == 0) {
      putSymbol(out, &codes[0], token->value, (struct Split){0});
      continue;
    }
    struct Split length = split(token->length - shortestMatch), distance = split(token->value);
    putSymbol(out, &codes[0], firstLengthSymbol + length.symbol, length);
    putSymbol(out, &codes[1], distance.symbol, distance);
  }
  putSymbol(out, &codes[0], endOfBlock, (struct Split){0});
}

static struct Buffer pack(const struct Buffer* input) {
  static struct Token tokens[tokensPerBlock];
  struct Bits out = {0};
  memset(latest, -1, sizeof latest);
  for (size_t at = 0; at < input->size;) {
    struct Token* end = tokens;
    for (; end < tokens + tokensPerBlock && at < input->size; end++) {
      *end = nextToken(input, (int32_t)at);
      at += end->length ? end->length : 1;
    }
    struct Code codes[2] = {0};
    putTokens(NULL, codes, tokens, end);
    putBits(&out, 1, 1);
    writeCode(&out, &codes[0]);
    writeCode(&out, &codes[1]);
    putTokens(&out, codes, tokens, end);
  }
  putBits(&out, 0, 8);
  return out.buffer;
}

static struct Buffer unpack(struct Buffer packed) {
  static struct Decoder bytesAndLengths, distances;
  struct Bits in = {.buffer = packed};
  struct Buffer output = {0};
  while (takeBits(&in, 1)) {
    readCode(&in, &bytesAndLengths);
    readCode(&in, &distances);
    for (int symbol; (symbol = readSymbol(&in, &bytesAndLengths)) != endOfBlock;) {
      if (symbol < endOfBlock) {
        append(&output, (uint8_t)symbol);
        continue;
      }
      unsigned length = join(&in, symbol - firstLengthSymbol) + shortestMatch;
      unsigned distance = join(&in, readSymbol(&in, &distances));
      assert(distance <= output.size);
      while (length-- > 0) append(&output, output.bytes[output.size - distance]);
    }
  }
  return output;
}

int main(void) {
  struct Buffer input = makeInput();
  struct Buffer packed = pack(&input);
  struct Buffer output = unpack(packed);
  printf("input    %8zu bytes, checksum %08x\n", input.size, (unsigned)checksum(&input));
  printf("packed   %8zu bytes, checksum %08x\n", packed.size, (unsigned)checksum(&packed));
  printf("unpacked %8zu bytes, checksum %08x\n", output.size, (unsigned)checksum(&output));
  int isSame = output.size == input.size && memcmp(input.bytes, output.bytes, input.size) == 0;
  free(input.bytes);
  free(packed.bytes);
  free(output.bytes);
  return isSame ? EXIT_SUCCESS : EXIT_FAILURE;
}
