// flags: inline_address_other.c
// A function with an inline definition has one address in every file, and one that is never called needs nothing.
#include <stdio.h>

inline int twice(int x) { return 2 * x; }
int (*twiceFromOtherFile(void))(int);

void nowhere(void);
static inline void unused(void) { nowhere(); }
static inline void alsoUnused(void) { unused(); }

int main(void) { printf("%d %d\n", twiceFromOtherFile() == twice, twice(4)); }
