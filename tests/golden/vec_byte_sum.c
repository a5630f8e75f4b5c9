// Both targets: the loop is vectorised, although it sums bytes into an int.
int vec_byte_sum(const signed char *row, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += row[i] < 0 ? -row[i] : row[i];
  return total;
}
