// The functions that a SysY program can call without declaring them.
#ifndef SYSY_H
#define SYSY_H

int getint(void);
int getch(void);
float getfloat(void);
int getarray(int* values);
int getfarray(float* values);

void putint(int value);
void putch(int byte);
void putfloat(float value);
void putarray(int count, const int* values);
void putfarray(int count, const float* values);
void putf(const char* format, ...);

void _sysy_starttime(int line);
void _sysy_stoptime(int line);

// Code compiled with --checked calls this to report undefined behaviour. It ends the program as abort() does.
void __sinter_fault(const char* format, ...);

// What timers.c needs from either flavour of the library, and gives it.
long __sinter_microseconds(void);
void __sinter_print_error(const char* format, ...);
void __sinter_report_timers(void);

#endif
