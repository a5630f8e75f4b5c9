#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

#include "check.h"

int uses_weak(void);
int uses_names(void);
int counts(void);
int stays(void);
int also_replaced(void);
extern int from_text;
extern __thread int own;

const int overridden = 20;
int merged;
__thread int theirs = 1000;
static int notes;

int replaced(void) {
  return 300;
}

// The destructor turns the failure that main returns into a success.
void note(int digit) {
  notes = 10 * notes + digit;
  if (notes == 1389) _exit(0);
}

static void* inThread(void* unused) {
  CHECK(counts() == 1006 && own == 6);
  return unused;
}

int main(void) {
  CHECK(notes == 13 && from_text == 8);
  CHECK(uses_weak() == 320 && uses_names() == 2 && merged == 6);
  CHECK(also_replaced() == 4);
  CHECK(counts() == 1006 && counts() == 1107);
  pthread_t thread;
  pthread_create(&thread, 0, inThread, 0);
  pthread_join(thread, 0);
  CHECK(own == 7);
#if !SHARED
  extern char __start_table[], __stop_table[], __start_code[];
  volatile uintptr_t code = (uintptr_t)stays;
  CHECK(__stop_table - __start_table == 80 && code == (uintptr_t)__start_code && code % 256 == 0);
#endif
  note(8);
  return 1;
}
