// Gives a SysY program its large stack when it is linked with the C library. With --wrap=main, the linker makes the
// start-up code call __wrap_main, and calls the program's own main __real_main.
#include "sysy.h"

int __real_main(void);

int __wrap_main(void) {
  return __sinter_run_main(__real_main);
}
