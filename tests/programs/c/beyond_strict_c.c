// What the language page lists as accepted, though gcc's strict mode refuses it.
struct pair {
  int first, second;
};
const struct pair;

inline int never_defined(void);
extern void environ;

int main(void) {
  register int kept[2] = {1, 2};
  int* through = kept;
  void* volatile address = &environ;
  struct pair pair = {0x1e+1, through[1]};
  return pair.first + pair.second + (address != 0);
}
