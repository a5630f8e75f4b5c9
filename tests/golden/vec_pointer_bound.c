// Both targets: the loop is vectorised, although a pointer and not an integer counts its iterations.
void vec_pointer_bound(int *p, int *end, int k) {
  while (p < end) *p++ += k;
}
