// The state of threads.c, which it shares with the two ways of making threads.
#ifndef THREAD_POOL_H
#define THREAD_POOL_H

#include <stdatomic.h>

#include "stack_layout.h"

typedef void Task(void* record, long first, long end);

// These are in assembly.
HIDDEN void __sinter_relax(void);
HIDDEN long __sinter_float_state(void);  // The rounding mode and the exception flags.
HIDDEN void __sinter_set_float_state(long state);
HIDDEN long __sinter_clone(long flags, long stackTop, void* (*function)(void*), void* argument);

enum { maxThreads = 64, cacheLineBytes = 64, maxGrain = 64, spinsBeforeSleep = 1 << 14 };

// The door is one word: how many workers are inside, whether more may enter, and a number that tells loops apart.
enum { insideMask = 0xFF, doorIsOpen = 0x100, oneLoop = 0x200 };

enum WorkerState { notStarted, running, retired };

struct Worker {
  _Atomic enum WorkerState state;
  long stackBottom;
  unsigned long thread;
};

struct Share {
  _Alignas(cacheLineBytes) _Atomic long next;
  long end;
};

static struct {
  _Alignas(cacheLineBytes) _Atomic unsigned door;
  _Atomic int sleepers;
  // The loop that is running. It is set up while the workers watch the door, so it has a cache line of its own.
  _Alignas(cacheLineBytes) Task* task;
  void* record;
  long threads;
  long grain;  // Pieces are multiples of this, which suits vectors and tiles.
  long floatState;
  _Atomic long raisedFloatState;
  struct Share shares[maxThreads];

  _Atomic int isTaken;  // Another thread of the program, or a loop inside a task, finds this set and works alone.
  _Atomic int isStopping;
  long threadLimit;                   // 0 until the first loop.
  struct Worker workers[maxThreads];  // The first stands for the caller.
} __sinter_pool;

#define pool __sinter_pool

static void* __sinter_work(void* argument);

ALWAYS_INLINE void wakeSleepers(void) {
  enum { wakePrivate = 129 };
  if (pool.sleepers != 0) __sinter_syscall((long)&pool.door, wakePrivate, maxThreads, 0, 0, sysFutex);
}

#endif
