// The SysY library, and what its parts need from one another.
#ifndef SYSY_H
#define SYSY_H

#include <sylib.h>

// Code compiled with --checked calls this to report undefined behaviour. It ends the program as abort() does.
void __sinter_fault(const char* format, ...);

// What timers.c and stack.c need from either flavour of the library, and give it.
long __sinter_microseconds(void);
void __sinter_print_error(const char* format, ...);
void __sinter_flush_output(void);
void __sinter_report_timers(void);
int __sinter_run_main(int (*function)(void));

#endif
