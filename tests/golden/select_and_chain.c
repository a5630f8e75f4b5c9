// Both targets: no conditional branch; the && and both choices become selects.
int select_and_chain(int da, int db, int dc, int a, int b, int c) {
  if (da <= db && da <= dc) return a;
  return db <= dc ? b : c;
}
