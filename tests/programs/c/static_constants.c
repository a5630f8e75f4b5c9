// What gcc accepts in a static initialiser beyond C's own constant expressions.
static const double half = 0.5;
const int count = 6;
double quarter = half * half;
int table[8] = {count + 1, {{count}}};
long distance = &table[count] - (table + 1);

int main(void) {
  const int local = 10;
  static int copy = local;
  return quarter * 100 + table[0] + table[1] + distance + copy;
}
