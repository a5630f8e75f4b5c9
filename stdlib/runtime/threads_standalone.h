// Workers that come straight from the kernel, for SysY. They last as long as the program.
#ifndef THREADS_STANDALONE_H
#define THREADS_STANDALONE_H

#include "thread_pool.h"

enum { retiresWhenIdle = 0 };

ALWAYS_INLINE void prepareLibrary(void) {}

ALWAYS_INLINE int createThread(struct Worker* worker) {
  // CLONE_VM, CLONE_FS, CLONE_FILES, CLONE_SIGHAND, CLONE_THREAD and CLONE_SYSVSEM.
  enum { likeAThread = 0x50F00 };
  return __sinter_clone(likeAThread, worker->stackBottom + stackBytes, __sinter_work, worker) > 0;
}

ALWAYS_INLINE void joinThread(struct Worker* worker) {
  (void)worker;
}

#endif
