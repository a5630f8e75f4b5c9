// Reads a program in a small scripting language, compiles it to bytecode and runs it on a stack machine.
// Exercises a large switch, tagged unions, function pointers, recursive descent and variadic functions.
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { maxSource = 1 << 16, maxCode = 1 << 14, maxNames = 64, stackSize = 1 << 16, maxFrames = 4096 };

static int line = 1;

static _Noreturn void fail(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printf("line %d: ", line);
  vprintf(format, arguments);
  va_end(arguments);
  putchar('\n');
  exit(EXIT_FAILURE);
}

// Values

typedef struct Value {
  enum { Integer, Real, List } kind;
  union {
    long integer;
    double real;
    struct List* list;
  };
} Value;

struct List {
  struct List* older;
  long length;
  Value items[];
};

static struct List* newestList;

static Value integer(long number) {
  return (Value){Integer, .integer = number};
}
static Value real(double number) {
  return (Value){Real, .real = number};
}

static double asReal(Value value) {
  if (value.kind == List) fail("a list is not a number");
  return value.kind == Real ? value.real : (double)value.integer;
}

static Value* itemOf(Value list, Value index) {
  if (list.kind != List || index.kind != Integer) fail("bad subscript");
  if (index.integer < 0 || index.integer >= list.list->length) fail("index %ld is out of range", index.integer);
  return &list.list->items[index.integer];
}

static void print(Value value) {
  if (value.kind == Integer) printf("%ld", value.integer);
  if (value.kind == Real) printf("%.12g", value.real);
  for (long at = 0; value.kind == List && at < value.list->length; at++) {
    if (at > 0) putchar(' ');
    print(value.list->items[at]);
  }
}

static Value nativeList(Value length) {
  struct List* list = calloc(1, sizeof *list + (size_t)asReal(length) * sizeof(Value));
  if (!list) fail("out of memory");
  list->length = (long)asReal(length);
  list->older = newestList;
  newestList = list;
  return (Value){List, .list = list};
}

static Value nativeLength(Value list) {
  return integer(list.kind == List ? list.list->length : 0);
}

static Value nativePrint(Value value) {
  print(value);
  putchar('\n');
  return value;
}

static const struct {
  const char* name;
  Value (*run)(Value);
} natives[] = {{"list", nativeList}, {"length", nativeLength}, {"print", nativePrint}};

// Tokens

typedef struct {
  enum { End, Number, Word, Mark } kind;
  const char* text;
  int length;
} Token;

static const char* cursor;
static Token token;

static Token advance(void) {
  Token taken = token;
  while (isspace((unsigned char)*cursor) || *cursor == '#') {
    if (*cursor == '#') {
      cursor += strcspn(cursor, "\n");
    } else {
      line += *cursor++ == '\n';
    }
  }
  token = (Token){End, cursor, 0};
  if (isdigit((unsigned char)*cursor)) {
    token.kind = Number;
    cursor += strspn(cursor, "0123456789.");
  } else if (isalpha((unsigned char)*cursor)) {
    token.kind = Word;
    while (isalnum((unsigned char)*cursor)) cursor++;
  } else if (*cursor) {
    token.kind = Mark;
    cursor += strchr("<>=!", *cursor) && cursor[1] == '=' ? 2 : 1;
  }
  token.length = (int)(cursor - token.text);
  return taken;
}

static bool spells(Token some, const char* text) {
  return strncmp(some.text, text, (size_t)some.length) == 0 && text[some.length] == '\0';
}

static bool accept(const char* text) {
  if (!spells(token, text)) return false;
  advance();
  return true;
}

static void expect(const char* text) {
  if (!accept(text)) fail("expected '%s' before '%.*s'", text, token.length, token.text);
}

// The compiler

typedef enum {
  Push,
  Pop,
  Load,
  Store,
  LoadItem,
  StoreItem,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  Jump,
  JumpIfZero,
  Call,
  CallNative,
  Return,
} Opcode;

typedef struct {
  unsigned char opcode;
  short operand;
} Instruction;

typedef struct {
  Token names[maxNames];
  int count;
} Names;

static Instruction code[maxCode];
static int codeSize;
static Value constants[maxCode];
static int constantCount;
static Names locals, functionNames;
static struct Function { int entry, parameters, locals; } functions[maxNames];

static int emit(Opcode opcode, int operand) {
  if (codeSize == maxCode) fail("the program is too long");
  code[codeSize] = (Instruction){(unsigned char)opcode, (short)operand};
  return codeSize++;
}

static void emitConstant(Value value) {
  emit(Push, constantCount);
  constants[constantCount++] = value;
}

static void landHere(int jump) {
  code[jump].operand = (short)codeSize;
}

static int declare(Names* table, Token name) {
  if (table->count == maxNames) fail("too many names");
  table->names[table->count] = name;
  return table->count++;
}

static int lookUp(const Names* table, Token name) {
  for (int at = table->count; at-- > 0;) {
    const Token* known = &table->names[at];
    if (known->length == name.length && memcmp(known->text, name.text, (size_t)name.length) == 0) return at;
  }
  fail("unknown name '%.*s'", name.length, name.text);
}

static void expression(int leastPrecedence);

static void call(Token name) {
  int count = 0;
  for (; !accept(")"); count++) {
    if (count > 0) expect(",");
    expression(0);
  }
  for (int native = 0; native < (int)(sizeof natives / sizeof natives[0]); native++) {
    if (count != 1 || !spells(name, natives[native].name)) continue;
    emit(CallNative, native);
    return;
  }
  int callee = lookUp(&functionNames, name);
  if (count != functions[callee].parameters) fail("wrong number of arguments");
  emit(Call, callee);
}

static void operand(void) {
  Token first = advance();
  if (first.kind == Number) {
    bool isReal = memchr(first.text, '.', (size_t)first.length) != NULL;
    emitConstant(isReal ? real(strtod(first.text, NULL)) : integer(strtol(first.text, NULL, 10)));
  } else if (spells(first, "(")) {
    expression(0);
    expect(")");
  } else if (spells(first, "-")) {
    emitConstant(integer(0));
    operand();
    emit(Subtract, 0);
  } else if (accept("(")) {
    call(first);
  } else {
    emit(Load, lookUp(&locals, first));
  }
  while (accept("[")) {
    expression(0);
    expect("]");
    emit(LoadItem, 0);
  }
}

static void expression(int leastPrecedence) {
  static const struct {
    char text[3];
    signed char precedence;
  } operators[] = {
      [Add] = {"+", 2},           [Subtract] = {"-", 2}, [Multiply] = {"*", 3},   [Divide] = {"/", 3},
      [Remainder] = {"%", 3},     [Less] = {"<", 1},     [LessEqual] = {"<=", 1}, [Greater] = {">", 1},
      [GreaterEqual] = {">=", 1}, [Equal] = {"==", 1},   [NotEqual] = {"!=", 1},
  };
  operand();
again:
  for (Opcode opcode = Add; opcode <= NotEqual; opcode++) {
    if (operators[opcode].precedence < leastPrecedence || !accept(operators[opcode].text)) continue;
    expression(operators[opcode].precedence + 1);
    emit(opcode, 0);
    goto again;
  }
}

static void block(void);

// An assignment looks like an expression until its '=', and then the load that ended it becomes a store.
static void simpleStatement(void) {
  if (accept("return")) {
    expression(0);
    emit(Return, 0);
  } else if (accept("let")) {
    Token name = advance();
    expect("=");
    expression(0);
    emit(Store, declare(&locals, name));
  } else {
    expression(0);
    if (accept("=")) {
      Instruction load = code[--codeSize];
      if (load.opcode != Load && load.opcode != LoadItem) fail("this cannot be assigned to");
      expression(0);
      emit(load.opcode == Load ? Store : StoreItem, load.operand);
    } else {
      emit(Pop, 0);
    }
  }
  expect(";");
}

static void statement(void) {
  int start = codeSize;
  bool isLoop = accept("while");
  if (!isLoop && !accept("if")) {
    simpleStatement();
    return;
  }
  expression(0);
  int skip = emit(JumpIfZero, 0);
  block();
  if (isLoop) {
    emit(Jump, start);
  } else if (accept("else")) {
    int skipElse = emit(Jump, 0);
    landHere(skip);
    skip = skipElse;
    block();
  }
  landHere(skip);
}

static void block(void) {
  expect("{");
  while (!accept("}")) statement();
}

static void compile(const char* source) {
  cursor = source;
  for (advance(); token.kind != End;) {
    expect("function");
    struct Function* function = &functions[declare(&functionNames, advance())];
    locals.count = 0;
    for (expect("("); !accept(")"); accept(",")) declare(&locals, advance());
    *function = (struct Function){.entry = codeSize, .parameters = locals.count};
    block();
    emitConstant(integer(0));
    emit(Return, 0);
    function->locals = locals.count;
  }
}

// The machine

static Value realOperation(Opcode opcode, double left, double right) {
  switch (opcode) {
    case Add: return real(left + right);
    case Subtract: return real(left - right);
    case Multiply: return real(left * right);
    case Divide: return real(left / right);
    case Less: return integer(left < right);
    case LessEqual: return integer(left <= right);
    case Greater: return integer(left > right);
    case GreaterEqual: return integer(left >= right);
    case Equal: return integer(left == right);
    case NotEqual: return integer(left != right);
    default: fail("this operator needs integers");
  }
}

static long divisor(long number) {
  if (number <= 0) fail("a divisor must be positive");
  return number;
}

#define BINARY(opcode, result)                                        \
  case opcode:                                                        \
    top--;                                                            \
    if (top[-1].kind == Integer && top->kind == Integer) {            \
      long left = top[-1].integer, right = top->integer;              \
      top[-1].integer = (result);                                     \
    } else {                                                          \
      top[-1] = realOperation(opcode, asReal(top[-1]), asReal(*top)); \
    }                                                                 \
    break

// Returns how many instructions ran.
static long run(const struct Function* first) {
  static Value stack[stackSize];
  static struct Frame {
    const Instruction* next;
    Value* base;
  } frames[maxFrames];
  struct Frame* frame = frames;
  Value *base = stack, *top = stack + first->locals;
  const Instruction* next = code + first->entry;
  for (long steps = 1;; steps++) {
    Instruction instruction = *next++;
    switch ((Opcode)instruction.opcode) {
      BINARY(Add, left + right);
      BINARY(Subtract, left - right);
      BINARY(Multiply, left * right);
      BINARY(Divide, left / divisor(right));
      BINARY(Remainder, left % divisor(right));
      BINARY(Less, left < right);
      BINARY(LessEqual, left <= right);
      BINARY(Greater, left > right);
      BINARY(GreaterEqual, left >= right);
      BINARY(Equal, left == right);
      BINARY(NotEqual, left != right);
      case Push: *top++ = constants[instruction.operand]; break;
      case Pop: top--; break;
      case Load: *top++ = base[instruction.operand]; break;
      case Store: base[instruction.operand] = *--top; break;
      case LoadItem:
        top--;
        top[-1] = *itemOf(top[-1], *top);
        break;
      case StoreItem:
        top -= 3;
        *itemOf(top[0], top[1]) = top[2];
        break;
      case Jump: next = code + instruction.operand; break;
      case JumpIfZero:
        if ((--top)->integer == 0) next = code + instruction.operand;
        break;
      case CallNative: top[-1] = natives[instruction.operand].run(top[-1]); break;
      case Call: {
        const struct Function* callee = &functions[instruction.operand];
        if (frame == frames + maxFrames || top - stack > stackSize - 4 * maxNames) fail("the recursion is too deep");
        *frame++ = (struct Frame){next, base};
        base = top - callee->parameters;
        top = base + callee->locals;
        next = code + callee->entry;
        break;
      }
      case Return:
        if (frame == frames) return steps;
        *base = top[-1];
        top = base + 1;
        frame--;
        next = frame->next;
        base = frame->base;
        break;
    }
  }
}

int main(void) {
  static char source[maxSource];
  source[fread(source, 1, sizeof source - 1, stdin)] = '\0';
  compile(source);
  long steps = run(&functions[lookUp(&functionNames, (Token){Word, "main", 4})]);
  printf("%d instructions, %ld steps\n", codeSize, steps);
  while (newestList) {
    struct List* older = newestList->older;
    free(newestList);
    newestList = older;
  }
  return 0;
}
