// Both targets: one vector multiply does all four products.
void slp_four_lanes(float *restrict sum, const float *restrict pixel, float k) {
  sum[0] += pixel[0] * k;
  sum[1] += pixel[1] * k;
  sum[2] += pixel[2] * k;
  sum[3] += pixel[3] * k;
}
