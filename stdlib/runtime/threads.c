// Shares the iterations of a loop among threads, for --threads.
//
// sinter appends this file's assembly to that of each program that needs it, so that the program links anywhere. Every
// name that reaches the assembly is therefore a reserved one, and the other functions are inlined. With HOSTED, for C,
// the workers are the C library's threads; without it they need no library.
//
// The caller cuts the iterations into a share for each thread. A thread works through its own share and then helps with
// the others, so the loop gets done however many workers turn up, and the caller waits only for those that did.
#include "thread_pool.h"
#ifdef HOSTED
#include "threads_hosted.h"
#else
#include "threads_standalone.h"
#endif

ALWAYS_INLINE long smaller(long a, long b) {
  return a < b ? a : b;
}

// Spins, since loops often come in quick succession, and then sleeps. Returns 0 if a second passes with no change.
static int __sinter_await_change(unsigned door) {
  enum { waitPrivate = 128, timedOut = -110 };
  for (int spins = 0; spins < spinsBeforeSleep; ++spins) {
    if (pool.door != door) return 1;
    __sinter_relax();
  }
  long second[2] = {1, 0};
  ++pool.sleepers;
  long outcome = __sinter_syscall((long)&pool.door, waitPrivate, door, (long)second, 0, sysFutex);
  --pool.sleepers;
  return outcome != timedOut;
}

// Pieces shrink as the share does, so that the threads finish together although iterations differ.
ALWAYS_INLINE void finishShare(struct Share* share) {
  for (long first = share->next; first < share->end;) {
    long half = (share->end - first) / 2 & -pool.grain;
    long end = smaller(first + (half != 0 ? half : pool.grain), share->end);
    if (!atomic_compare_exchange_strong(&share->next, &first, end)) continue;
    pool.task(pool.record, first, end);
    first = share->next;
  }
}

static void __sinter_finish_shares(long own) {
  for (long i = 0; i < pool.threads; ++i) finishShare(&pool.shares[(own + i) % pool.threads]);
}

ALWAYS_INLINE void helpAndLeave(long index) {
  if (index < pool.threads) {
    __sinter_set_float_state(pool.floatState);
    __sinter_finish_shares(index);
    long state = __sinter_float_state();
    if (state != pool.floatState) pool.raisedFloatState |= state;
  }
  if ((--pool.door & (insideMask | doorIsOpen)) == 0) wakeSleepers();
}

static void* __sinter_work(void* argument) {
  struct Worker* worker = argument;
  useRoomForHandler(worker->stackBottom);
  unsigned helpedWith = 0;
  for (unsigned door = pool.door; !pool.isStopping; door = pool.door) {
    unsigned loop = door & ~insideMask;
    if (!(door & doorIsOpen) || loop == helpedWith) {
      if (!__sinter_await_change(door) && retiresWhenIdle) break;
    } else if (atomic_compare_exchange_strong(&pool.door, &door, door + 1)) {
      helpedWith = loop;
      helpAndLeave(worker - pool.workers);
    }
  }
  worker->state = retired;
  return 0;
}

ALWAYS_INLINE int startWorker(struct Worker* worker) {
  // The program's own threads get its signals. A worker takes only SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV and SIGSYS,
  // which it causes itself, and the two that the C library keeps for its threads.
  const long blocked = ~0x1C00004D8L;
  long before;
  if (worker->stackBottom == 0) worker->stackBottom = mapStack(stackBytes);
  if (worker->stackBottom == 0) return 0;
  __sinter_syscall(setSignalMask, (long)&blocked, (long)&before, sizeof before, 0, sysSigprocmask);
  int isCreated = createThread(worker);
  __sinter_syscall(setSignalMask, (long)&before, 0, sizeof before, 0, sysSigprocmask);
  if (!isCreated) worker->state = notStarted;
  return isCreated;
}

ALWAYS_INLINE long countProcessors(void) {
  unsigned long mask[128];
  long bytes = __sinter_syscall(0, sizeof mask, (long)mask, 0, 0, sysGetAffinity);
  long count = 0;
  for (long i = 0; i < bytes / (long)sizeof mask[0]; ++i) count += __builtin_popcountl(mask[i]);
  return count > 0 ? count : 1;
}

// Under a limit on the address space, the workers' stacks may take a quarter of it.
ALWAYS_INLINE long countAffordableWorkers(void) {
  enum { addressSpace = 9 };
  unsigned long limit[2] = {0, 0};
  __sinter_syscall(0, addressSpace, 0, (long)limit, 0, sysPrlimit);
  return (long)(limit[0] / 4 / stackBytes);
}

// Returns how many threads there are, of those wanted.
ALWAYS_INLINE long gatherThreads(long wanted) {
  if (pool.threadLimit == 0) {
    pool.threadLimit = smaller(smaller(countProcessors(), 1 + countAffordableWorkers()), maxThreads);
    prepareLibrary();
  }
  for (long i = 1; i < smaller(wanted, pool.threadLimit); ++i) {
    struct Worker* worker = &pool.workers[i];
    if (worker->state == running) continue;
    joinThread(worker);
    worker->state = running;
    if (!startWorker(worker)) pool.threadLimit = i;
  }
  return smaller(wanted, pool.threadLimit);
}

ALWAYS_INLINE void cutShares(long first, long end) {
  enum { piecesInShare = 16 };
  long count = end - first;
  long grain = 1;
  while (grain < maxGrain && 2 * grain * piecesInShare * pool.threads <= count) grain *= 2;
  pool.grain = grain;
  for (long i = 0, start = first; i < pool.threads; ++i) {
    atomic_store_explicit(&pool.shares[i].next, start, memory_order_relaxed);
    start = i + 1 == pool.threads ? end : first + (count * (i + 1) / pool.threads & -grain);
    pool.shares[i].end = start;
  }
}

static void __sinter_share(long first, long end) {
  if (first == end) return;
  cutShares(first, end);
  pool.floatState = __sinter_float_state();
  atomic_store_explicit(&pool.raisedFloatState, 0, memory_order_relaxed);
  pool.door += oneLoop + doorIsOpen;
  wakeSleepers();
  __sinter_finish_shares(0);
  for (unsigned door = pool.door -= doorIsOpen; (door & insideMask) != 0; door = pool.door) __sinter_await_change(door);
  if (pool.raisedFloatState != 0) __sinter_set_float_state(__sinter_float_state() | pool.raisedFloatState);
}

// Runs the iterations from 0 up to `trips` on at most `threads` threads, where 0 stands for every processor. If `alone`
// is among them, it runs by itself, after those before it.
__attribute__((weak)) HIDDEN void __sinter_parallel(Task* task, void* record, long trips, long alone, long threads) {
  if (atomic_exchange(&pool.isTaken, 1)) return task(record, 0, trips);
  pool.task = task;
  pool.record = record;
  pool.threads = gatherThreads(smaller(threads == 0 ? maxThreads : threads, trips));
  if (pool.threads == 1) {
    task(record, 0, trips);
  } else if (alone < 0 || alone >= trips) {
    __sinter_share(0, trips);
  } else {
    __sinter_share(0, alone);
    task(record, alone, alone + 1);
    __sinter_share(alone + 1, trips);
  }
  atomic_store_explicit(&pool.isTaken, 0, memory_order_release);
}
