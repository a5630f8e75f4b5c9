// Both targets: the loop is vectorised and its body has no lane shuffle (pshufd, shufps, rev64, ext, tbl).
// Exercises lane-perm.web and lane-perm.reduce.
extern int data[1024];
int beyond_lane_sum(void) {
  int s = 0;
  int i = 1023;
  while (i >= 0) { s = s + data[i]; i = i - 1; }
  return s;
}
