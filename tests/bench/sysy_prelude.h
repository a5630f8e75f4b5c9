// Lets gcc and clang compile a SysY program as C++, whose constants may be array bounds.
extern "C" {
int getint();
int getch();
float getfloat();
int getarray(void*);
int getfarray(void*);
void putint(int);
void putch(int);
void putfloat(float);
void putarray(int, const void*);
void putfarray(int, const void*);
void putf(const char*, ...);
}

// The whole run is measured from outside.
static void starttime() {}
static void stoptime() {}
