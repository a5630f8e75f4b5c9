// Both targets: nothing masks or extends the sum, because the store keeps only its low byte.
void narrow_store_mask(unsigned char *out, const unsigned char *a, const unsigned char *b) {
  *out = (*a + *b) & 255;
}
