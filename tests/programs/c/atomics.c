// flags: -pthread
// Atomic objects of every size, the builtins, and thread-local storage, from two threads at once.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct pair { short a, b; };
struct large { long a, b, c; };

static atomic_int count;
static _Atomic double total;
static _Atomic unsigned char tripled = 1;
static _Atomic struct pair pair;
static _Atomic struct large large;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static long guarded, synced;
static _Thread_local int own = 5;

static void *work(void *unused) {
  for (int i = 0; i < 5000; i++) {
    count++;
    total += 0.5;
    tripled *= 3;
    own++;
    __sync_fetch_and_add(&synced, 2);
    struct pair old = pair;
    while (!atomic_compare_exchange_weak(&pair, &old, ((struct pair){old.a + 1, old.b - 1}))) continue;
    struct large before = large;
    while (!atomic_compare_exchange_strong(&large, &before, ((struct large){before.a + 1, 0, before.c + 2}))) continue;
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) continue;
    guarded++;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
  return (void *)(long)own;
}

int main(void) {
  pthread_t other;
  void *result;
  pthread_create(&other, NULL, work, NULL);
  work(NULL);
  pthread_join(other, &result);
  struct pair small = pair;
  struct large big = large;
  printf("%d %g %d %d %d %ld %ld\n", count, total, tripled, small.a, small.b, big.a, big.c);
  printf("%ld %ld %d %ld\n", guarded, synced, own, (long)result);

  int numbers[4] = {0};
  _Atomic(int *) cursor = numbers;
  cursor += 2;
  atomic_fetch_add(&cursor, 1);
  unsigned short bits = 0xf0;
  printf("%td %x", cursor - numbers, __atomic_nand_fetch(&bits, 0x30, __ATOMIC_RELAXED));
  printf(" %x", __sync_val_compare_and_swap(&bits, 1, 2));
  printf(" %d", __sync_bool_compare_and_swap(&bits, 0xffcf, 2));
  printf(" %d %zu\n", bits, _Alignof(_Atomic struct pair));
}
