#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "check.h"

void allocated(long size);
void fixed(long size);

enum { page = 4096, below = 1 << 20, stackBytes = 1 << 16 };

// What the C library really leaves below a thread's stack is the inaccessible mapping there.
static void* measureGuard(void* unused) {
  uintptr_t here = (uintptr_t)&unused, start, end, guard = 0;
  char rights[5];
  FILE* maps = fopen("/proc/self/maps", "r");
  while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, rights) == 3 && end <= here) {
    guard = rights[0] == '-' ? end - start : 0;
  }
  return (void*)guard;
}

static void stop(int signal) {
  _exit(signal);
}

// Runs the function on a stack whose guard has writable memory below it.
static int faults(void (*function)(long), size_t guard, size_t room) {
  if (fork() == 0) {
    char* memory = mmap(0, below + guard + room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + below, guard, PROT_NONE);
    sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = stackBytes}, 0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = stop, .sa_flags = SA_ONSTACK}, 0);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = memory + below + guard, .ss_size = room};
    context.uc_link = 0;
    makecontext(&context, (void (*)(void))function, 1, 200000L);
    setcontext(&context);
  }
  int status;
  wait(&status);
  return WIFEXITED(status) && WEXITSTATUS(status) == SIGSEGV;
}

int main(void) {
  pthread_t thread;
  void* guard;
  pthread_create(&thread, 0, measureGuard, 0);
  pthread_join(thread, &guard);
  CHECK((size_t)guard >= page);
  for (size_t room = stackBytes; room < stackBytes + 4 * page; room += page) {
    CHECK(faults(allocated, (size_t)guard, room) && faults(fixed, (size_t)guard, room));
  }
  CHECK(!faults(allocated, (size_t)guard, 1 << 18) && !faults(fixed, (size_t)guard, 1 << 18));
}
