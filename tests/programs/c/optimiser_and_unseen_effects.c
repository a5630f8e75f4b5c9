// Each part hides an effect from the optimiser: a second return, another thread, assembly, or a second name.
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf again;
static int attempts;
static void fail(void) { longjmp(again, 1); }
static int retry(void) {
  attempts = 0;
  setjmp(again);
  if (++attempts < 4) fail();
  return attempts;
}

static int payload;
static atomic_int ready;
static void *produce(void *unused) {
  payload = 42;
  atomic_store_explicit(&ready, 1, memory_order_release);
  return unused;
}
static int consume(void) {
  pthread_t thread;
  payload = 0;
  pthread_create(&thread, NULL, produce, NULL);
  int seen = 0;
  for (int done = 0; !done;) {
    done = atomic_load_explicit(&ready, memory_order_acquire);
    if (done) seen = payload;
  }
  pthread_join(thread, NULL);
  return seen;
}

static int throughAssembly(void) {
  int cell = 1, *alias;
  __asm__("" : "=r"(alias) : "0"(&cell));
  *alias = 7;
  return cell;
}

int first = 1;
extern int second __attribute__((alias("first")));
static int throughAlias(void) {
  first = 2;
  second = 3;
  return first;
}

extern int absent(void) __attribute__((weak));

static int *fresh(int n) {
  int *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b);
  for (int i = 0; i < n; i++) a[i] = i;
  for (int i = 0; i < n; i++) b[i] = a[n - 1 - i] * 2;
  free(a);
  return b;
}

int main(void) {
  int *doubled = fresh(100);
  printf("%d %d %d %d %d %d\n", retry(), consume(), throughAssembly(), throughAlias(), absent ? absent() : -1, doubled[0]);
  free(doubled);
  return 0;
}
