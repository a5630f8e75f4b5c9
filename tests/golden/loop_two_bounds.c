// Both targets: the loop has two conditional branches; its two bounds become one minimum before it.
int loop_two_bounds(const int *a, int limit) {
  int i = 0;
  while (i < limit && i < 200 && a[i]) i++;
  return i;
}
