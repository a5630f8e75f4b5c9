struct flags { unsigned ready : 1; };
long double precise;
double _Complex wave;
_Atomic int counter;
_Thread_local int mine;
const void* wide = L"text";
int chosen = _Generic(1, int: 2);
int old(a, b) int a, b; { return a + b; }
void barrier(void) { __asm__("nop"); }
void plain(void) { asm volatile("nop"); }
int packed __attribute__((unused));
int inner(void) { return ({ 1; }); }
