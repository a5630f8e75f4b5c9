// Both targets: `slot` is inlined into inline_in_cycle, although a cold error path puts it in a cycle of the call graph.
struct stack { long *base, *top; };
extern _Noreturn void stop(long code);
_Noreturn void fail(struct stack *s);
static long *slot(struct stack *s, unsigned long i) {
  if (i >= (unsigned long)(s->top - s->base)) fail(s);
  return s->base + i;
}
_Noreturn void fail(struct stack *s) {
  s->top = s->base + 1;
  stop(*slot(s, 0));
}
long inline_in_cycle(struct stack *s) { return *slot(s, 1) + *slot(s, 2); }
