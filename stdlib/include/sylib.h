/* The SysY library, for C programs. A SysY program can call these without declaring them. */
#ifndef __SINTER_SYLIB_H
#define __SINTER_SYLIB_H

int getint(void);
int getch(void);
float getfloat(void);
int getarray(int* __values);
int getfarray(float* __values);

void putint(int __value);
void putch(int __byte);
void putfloat(float __value);
void putarray(int __count, const int* __values);
void putfarray(int __count, const float* __values);
void putf(const char* __format, ...);

void _sysy_starttime(int __line);
void _sysy_stoptime(int __line);
#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)

#endif
