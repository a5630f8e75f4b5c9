#pragma scalar_storage_order big-endian
_Decimal64 price;
double tax = 0.2dd;
void leave(void) { __asm__ goto("" : : : : out); out:; }
