// flags: -pedantic -Wall
struct empty {};
int none[0];
__extension__ int quiet[0];
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
int alsoQuiet[0];
#pragma GCC diagnostic pop
#pragma pack(3)
#pragma shiny
int choose(int n, void *bytes) {
  if (n = 1) bytes++;
unused:
  return n ?: ({ 0b1; });
}
