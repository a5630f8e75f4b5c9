// flags: -w
// An attribute before a `*` is about what is pointed to, and not about the name being declared.
#include <stdio.h>
#include <stdlib.h>

void *fetch(void) __asm__("fetch_handler");
void *fetch(void) { return puts("fetched"), (void *)abort; }

void (__attribute__((noreturn)) *handler(void))(void) __asm__("fetch_handler");
int (__attribute__((const)) *formula(void))(int) __asm__("getchar");
void *__attribute__((noreturn)) stop(int) __asm__("exit");

struct pointers {
  char c;
  int (__attribute__((aligned(32))) *to_aligned);
  int *__attribute__((aligned(32))) *to_aligned_pointer;
  int *__attribute__((aligned(16))) aligned;
  int (__attribute__((mode(QI))) *to_byte);
};

int main(void) {
  struct pointers p;
  printf("%zu %zu %zu\n", sizeof p, __alignof__(*p.to_aligned), sizeof *p.to_byte);
  printf("%d\n", handler() != 0);
  ungetc('a', stdin);
  formula();
  printf("%d\n", getchar());
  stop(3);
}
