// Both targets: no range check comes before the indirect jump, because the cases cover every value of the masked operand.
extern void op0(void), op1(void), op2(void), op3(void), op4(void), op5(void), op6(void), op7(void);
extern void op8(void), op9(void), op10(void), op11(void), op12(void), op13(void), op14(void), op15(void);
void switch_covered(unsigned word) {
  switch (word & 15) {
    case 0: op0(); break;
    case 1: op1(); break;
    case 2: op2(); break;
    case 3: op3(); break;
    case 4: op4(); break;
    case 5: op5(); break;
    case 6: op6(); break;
    case 7: op7(); break;
    case 8: op8(); break;
    case 9: op9(); break;
    case 10: op10(); break;
    case 11: op11(); break;
    case 12: op12(); break;
    case 13: op13(); break;
    case 14: op14(); break;
    case 15: op15(); break;
  }
}
