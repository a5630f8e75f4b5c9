// What gcc needs in order to compile a generated SysY program as C.
int printf(const char*, ...);
#define getint() 0
#define putint(value) printf("%d", value)
#define putch(value) printf("%c", value)
#define putfloat(value) printf("%a", value)
