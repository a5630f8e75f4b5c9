extern int calls;
double round(double x) { return calls++, x; }
