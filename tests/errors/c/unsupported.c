typedef int lanes __attribute__((vector_size(16)));
int outer(int n) { int inner(void) { return n; } return 0; }
void member(int n) { struct row { int cells[n]; }; }
register long *frame __asm__("sp");
void *caller(void) { return __builtin_return_address(1); }
void pause(void) { __builtin_ia32_pause(); }
