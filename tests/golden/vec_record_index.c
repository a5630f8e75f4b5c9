// Both targets: the loop is vectorised; its four subscripts 4*i+0..3 cover every element.
void vec_record_index(float *out, const float *in, float k, int n) {
  for (int i = 0; i < n; i++) {
    out[4 * i] += in[4 * i] * k;
    out[4 * i + 1] += in[4 * i + 1] * k;
    out[4 * i + 2] += in[4 * i + 2] * k;
    out[4 * i + 3] += in[4 * i + 3] * k;
  }
}
