extern inline int twice(int x) { return 2 * x; }
int (*twiceFromOtherFile(void))(int) { return twice; }
