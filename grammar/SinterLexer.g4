// The tokens of SysY and C. A rule that singles out a letter or a digit must also list it in `standIns`, in
// frontend/parse/scanner.cpp.
lexer grammar SinterLexer;

// No rule below makes these. frontend/parse/tokenize.cpp retags an Identifier as a keyword, because the dialects and
// standards reserve different words, and token_stream.cpp retags one that names a type in the current scope.
tokens {
  Alignas, Alignof, Asm, Atomic, Attribute, Auto, AutoType, Bool, Break, Case, Char, Complex, Const, Continue, Default,
  Do, Double, Else, Enum, Extension, Extern, Float, For, Generic, Goto, If, Imag, Inline, Int, Int128, LocalLabel, Long,
  Noreturn, Offsetof, Real, Register, Restrict, Return, Short, Signed, Sizeof, Static, StaticAssert, Struct, Switch,
  Tensor, ThreadLocal, Typedef, Typeof, TypesCompatible, Union, Unsigned, VaArg, Void, Volatile, While,
  Unsupported,  // A keyword that is refused by name, such as _Decimal32.
  TypedefName
}

LeftParen    : '(';
RightParen   : ')';
LeftBracket  : '[';
RightBracket : ']';
LeftBrace    : '{';
RightBrace   : '}';
Semicolon    : ';';
Comma        : ',';
Colon        : ':';
Question     : '?';
Dot          : '.';
Arrow        : '->';
Ellipsis     : '...';
Increment    : '++';
Decrement    : '--';
Not          : '!';
Tilde        : '~';

Star         : '*';
Slash        : '/';
Percent      : '%';
Plus         : '+';
Minus        : '-';
ShiftLeft    : '<<';
ShiftRight   : '>>';
Less         : '<';
Greater      : '>';
LessEqual    : '<=';
GreaterEqual : '>=';
Equal        : '==';
NotEqual     : '!=';
Ampersand    : '&';
Caret        : '^';
Bar          : '|';
AndAnd       : '&&';
OrOr         : '||';
Assign       : '=';
At           : '@';

CompoundAssign : ([*/%+&^|] | '-' | '<<' | '>>') '=';
Digraph        : '<:' | ':>' | '<%' | '%>';

// Every byte outside ASCII arrives as 7F. The tokenizer decides which of the unusual letters a dialect allows.
Identifier : Letter (Letter | [0-9])*;
fragment Letter : [a-zA-Z_$\u007F] | '\\' [uU];

// Anything shaped like a number, so that 09 or 1.2.3 gets one message that says what is wrong with it.
Number : '0' [xX] ([pP] [+-] | [a-zA-Z_0-9.])*
       | '0' (([eE] [+-] | [a-wyzA-WYZ_0-9.]) NumberTail)?
       | ([1-9] | '.' [0-9]) NumberTail;
fragment NumberTail : ([eE] [+-] | [a-zA-Z_0-9.])*;

Character : [LuU]? '\'' (~['\\\r\n] | Escape)* '\'';
String    : ('u8' | [LuU])? '"' (~["\\\r\n] | Escape)* '"';
fragment Escape : '\\' ~[\r\n];

Space     : [ \t\r\n\f\u000B]+;
Comment   : '//' ~[\r\n]* | '/*' CommentBody '*'+ '/';
Directive : '#' ~[\r\n]*;
fragment CommentBody : (~'*' | '*'+ ~[*/])*;

// No parser rule accepts the rest; they exist to be named in a message.
UnclosedLiteral : '\'' (~['\\\r\n] | Escape)* | '"' (~["\\\r\n] | Escape)*;
UnclosedComment : '/*' CommentBody '*'* EOF;
Stray           : .;
