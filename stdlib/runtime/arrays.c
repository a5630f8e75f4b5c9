// Reading and printing whole arrays.
#include "sysy.h"

int getarray(int* values) {
  int count = getint();
  for (int i = 0; i < count; i++) values[i] = getint();
  return count;
}

int getfarray(float* values) {
  int count = getint();
  for (int i = 0; i < count; i++) values[i] = getfloat();
  return count;
}

void putarray(int count, const int* values) {
  putint(count);
  putch(':');
  for (int i = 0; i < count; i++) {
    putch(' ');
    putint(values[i]);
  }
  putch('\n');
}

void putfarray(int count, const float* values) {
  putint(count);
  putch(':');
  for (int i = 0; i < count; i++) {
    putch(' ');
    putfloat(values[i]);
  }
  putch('\n');
}
