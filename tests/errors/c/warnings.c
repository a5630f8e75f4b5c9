#include <stdlib.h>
struct packet { int size; char bytes[1]; };
int quiet(struct packet* packet, int which) {
  int filled, list[4], *end = &list[4];
  *&filled = end != 0;
  switch (which) {
    case 0: return filled + packet->bytes[5];
    default: exit(1);
  }
}
int noisy(int which) {
  int unset, list[4] = {0};
  switch (which) { case 0: return unset++ + list[4] + (which << 32); }
}
