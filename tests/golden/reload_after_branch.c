// Both targets: `used` is loaded twice at most: once for the test, and once after the bytes are stored.
struct writer { unsigned char *out; int word; int used; };
void reload_after_branch(struct writer *w, int value, int length) {
  if (w->used > 16 - length) {
    w->word |= value << w->used;
    *w->out++ = w->word;
    w->word = value >> (16 - w->used);
    w->used += length - 16;
  } else {
    w->word |= value << w->used;
    w->used += length;
  }
}
