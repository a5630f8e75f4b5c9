static int counter;
static int missing(void);
inline int next(void) { return ++counter; }
inline int again(void) { static int calls; return ++calls; }
static inline int fine(void) { return counter; }
int _setjmp(long* state);
int vfork(void);
int memset(int values[], int value, int count) { return values[count] = value; }

int main(int argc, char** argv, char** environment) {
  long state[64];
  return missing() + _setjmp(state) + (int)sizeof vfork();
}
