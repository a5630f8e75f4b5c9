// Both targets: at most 3 instructions come before the first branch; an empty or short run skips the set-up of the vector loops.
char *vec_short_trip(char *to, const char *from, int n) {
  while (n) {
    *to++ = *from++;
    n--;
  }
  return to;
}
