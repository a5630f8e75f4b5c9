// The large stack that a SysY program's main gets, and so does each worker thread. From low addresses to high it has
// room for a signal handler, an inaccessible guard, and the stack proper.
#ifndef STACK_LAYOUT_H
#define STACK_LAYOUT_H

#include "system.h"

enum {
  stackBytes = 1 << 30,
  handlerBytes = 1 << 16,
  guardBytes = 1 << 24,
  bytesBelowStack = handlerBytes + guardBytes
};

// Returns the bottom of the stack proper, or 0 if there is no room. Pages cost memory only once they are touched.
ALWAYS_INLINE long mapStack(long bytes) {
  enum { noAccess = 0, readAndWrite = 3, privateAnonymousUnreserved = 0x4022 };
  long start = __sinter_syscall(0, bytesBelowStack + bytes, readAndWrite, privateAnonymousUnreserved, -1, sysMmap);
  if (start < 0) return 0;
  __sinter_syscall(start + handlerBytes, guardBytes, noAccess, 0, 0, sysMprotect);
  return start + bytesBelowStack;
}

// Lets this thread handle a signal although its stack has overflowed.
ALWAYS_INLINE void useRoomForHandler(long stackBottom) {
  long room[3] = {stackBottom - bytesBelowStack, 0, handlerBytes};
  __sinter_syscall((long)room, 0, 0, 0, 0, sysSigaltstack);
}

#endif
