const char* basic = "\u0041";
int x；
