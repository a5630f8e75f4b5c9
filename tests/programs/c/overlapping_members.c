// Loops that are quick only after a check, called so that the check must fail.
#include <stdio.h>
#include <string.h>

struct Vector {
  int* data;
  int room[40];
  int count;
  int more[40];
};

// The stores reach the bound, and so end the loop early.
__attribute__((noinline)) void halve(struct Vector* v) {
  for (int i = 0; i < v->count; i++) v->data[i] /= 2;
}

// A byte and a word are read at one address, and the stores reach only the word.
__attribute__((noinline)) void spread(unsigned char* out, const unsigned char* in, int n) {
  for (int i = 0; i < n; i++) {
    int first = *in, word;
    memcpy(&word, in, sizeof word);
    out[i] = first + (word >> 8) + 1;
  }
}

// The subscripts widen the counter, and one of the stores reaches `p[i * width + k]`.
__attribute__((noinline)) void relax(int* p, int n, int m, int width) {
  for (long k = 1; k < n; k++) {
    for (long i = 1; i < n; i += 2) {
      for (int j = m - 1; j >= 1; j--) p[i * width + j] = p[i * width + k] + p[k * width + j] + 1;
    }
  }
}

int main(void) {
  struct Vector v = {.count = 70, .more = {8, 8, 8}};
  v.data = v.room;
  halve(&v);
  printf("%d %d\n", v.count, v.more[0]);

  unsigned char bytes[100] = {5, 6, 7, 8};
  spread(bytes + 1, bytes, 99);
  printf("%d %d %d\n", bytes[1], bytes[2], bytes[99]);

  static int rows[400];
  relax(rows, 8, 36, 40);
  printf("%d %d\n", rows[41], rows[281]);
  return 0;
}
