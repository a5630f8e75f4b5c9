// flags: -Wall
// Only `unguarded` and `dead` draw a warning.
int next(void);

int guarded(void) {
  int found = 0, value;
  if (next()) { found = 1; value = next(); }
  if (found) return value;
  return 0;
}

int after_early_exit(void) {
  int found = 0, value;
  if (next()) { found = 1; value = next(); }
  if (!found) return 0;
  return value;
}

int previous(void) {
  int last, total = 0;
  for (int i = 0; i < 9; i++) { total += i > 0 ? last : 0; last = next(); }
  return total;
}

int unguarded(void) {
  int value;
  if (next()) value = 1;
  if (next()) next();
  return value;
}

int defensive(void) {
  for (;;) if (next()) return 1;
  return 0;
}

int dead(void) {
  return 1;
  return next();
}

int labels(void) {
spare: __attribute__((unused)) if (next()) inner: __attribute__((unused, cold)) next();
last: __attribute__((unused));
  return 0;
}
