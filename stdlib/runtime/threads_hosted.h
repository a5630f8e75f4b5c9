// Workers that the C library knows of, for C, so that fork, setuid, dlclose and the program's own threads stay right.
#ifndef THREADS_HOSTED_H
#define THREADS_HOSTED_H

#include <errno.h>
#include <pthread.h>

#include "thread_pool.h"

// An idle worker ends, or it would keep alive a program whose own threads have all called pthread_exit.
enum { retiresWhenIdle = 1 };

// The child of a fork has no workers, and starts its own when it needs them.
static void __sinter_forget_workers(void) {
  for (int i = 0; i < maxThreads; ++i) pool.workers[i].state = notStarted;
  pool.door = 0;
  pool.sleepers = 0;
  pool.isTaken = 0;
}

ALWAYS_INLINE void prepareLibrary(void) {
  if (pthread_atfork(0, 0, __sinter_forget_workers) != 0) pool.threadLimit = 1;
}

ALWAYS_INLINE int createThread(struct Worker* worker) {
  int programsError = errno;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, (void*)worker->stackBottom, stackBytes);
  int error = pthread_create(&worker->thread, &attributes, __sinter_work, worker);
  pthread_attr_destroy(&attributes);
  errno = programsError;
  return error == 0;
}

ALWAYS_INLINE void joinThread(struct Worker* worker) {
  if (worker->state == notStarted) return;
  int cancelling;  // A loop is no cancellation point.
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
  pthread_join(worker->thread, 0);
  pthread_setcancelstate(cancelling, 0);
  worker->state = notStarted;
}

// No worker may be left in the code of a library that is unloaded. The pool stays taken, so later loops run alone.
__attribute__((destructor)) static void __sinter_stop_workers(void) {
  if (pool.threadLimit == 0 || atomic_exchange(&pool.isTaken, 1)) return;
  pool.isStopping = 1;
  pool.door += oneLoop;
  wakeSleepers();
  for (int i = 1; i < maxThreads; ++i) {
    struct Worker* worker = &pool.workers[i];
    // The last thread of a program to end runs its destructors, and that may be a worker.
    if (worker->state != notStarted && worker->thread == pthread_self()) continue;
    joinThread(worker);
    if (worker->stackBottom == 0) continue;
    __sinter_syscall(worker->stackBottom - bytesBelowStack, bytesBelowStack + (long)stackBytes, 0, 0, 0, sysMunmap);
  }
}

#endif
