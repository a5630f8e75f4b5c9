// Each kind of operand that inline assembly has, on each target.
#include <stdio.h>

__asm__(".data\n.globl made_in_assembly\n.balign 4\nmade_in_assembly: .long 42\n.text");
extern int made_in_assembly;

int main(int count, char **words) {
  int sum = count, stored = 0;
  long copy, tied;
  double real = count;
#ifdef __x86_64__
  unsigned low, high;
  register long named __asm__("r10") = 9;
  __asm__("addl %[step], %[sum]" : [sum] "+r"(sum) : [step] "i"(4));
  __asm__("movl %1, %0" : "=m"(stored) : "r"(sum));
  __asm__("movq %%r10, %0; addq %q1, %0" : "=&r"(copy) : "r"((long)count), "r"(named) : "cc");
  __asm__("incq %0" : "=r"(tied) : "0"(6));
  __asm__("addsd %0, %0" : "+x"(real));
  __asm__("mull %3" : "=a"(low), "=d"(high) : "a"(1u << 31), "rm"(6) : "rbx");
#elif defined __riscv
  unsigned low = 0, high = 3;
  register long named __asm__("t1") = 9;
  __asm__("addiw %[sum], %[sum], %[step]" : [sum] "+r"(sum) : [step] "I"(4));
  __asm__("sw %z1, %0" : "=m"(stored) : "rJ"(sum));
  __asm__("mv %0, t1; add %0, %0, %1" : "=&r"(copy) : "r"((long)count), "r"(named) : "x9");
  __asm__("addi %0, %0, 1" : "=r"(tied) : "0"(6L));
  __asm__("fadd.d %0, %0, %0" : "+f"(real));
#else
  unsigned low = 0, high = 3;
  register long named __asm__("x9") = 9;
  __asm__("add %w[sum], %w[sum], %[step]" : [sum] "+r"(sum) : [step] "I"(4));
  __asm__("str %w1, %0" : "=m"(stored) : "r"(sum));
  __asm__("mov %0, x9; add %0, %0, %1" : "=&r"(copy) : "r"((long)count), "r"(named) : "cc", "x19");
  __asm__("add %0, %0, 1" : "=r"(tied) : "0"(6L));
  __asm__("fadd %d0, %d0, %d0" : "+w"(real));
#endif
  struct { unsigned field : 3; } bits = {5};
  __asm__ volatile("" : "+r"(bits.field) : "m"(stored) : "memory");
  printf("%d %d %ld %ld %g %u %u %d %d\n", sum, stored, copy, tied, real, low, high, bits.field, made_in_assembly);
}
