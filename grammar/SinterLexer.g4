// The tokens of SysY and Core C. A rule that singles out a letter or a digit must also list it in `standIns`, in
// frontend/parse/scanner.cpp.
lexer grammar SinterLexer;

// No rule below makes these. frontend/parse/tokenize.cpp retags an Identifier as a keyword, because the two
// dialects reserve different words. It and token_stream.cpp also retag the few tokens that one token of
// lookahead cannot tell apart.
tokens {
  Alignas, Alignof, Auto, Bool, Break, Case, Char, Const, Continue, Default, Do, Double, Else, Enum, Extern, Float,
  For, Goto, If, Inline, Int, Long, Noreturn, Register, Restrict, Return, Short, Signed, Sizeof, Static,
  StaticAssert, Struct, Switch, Typedef, Union, Unsigned, VaArg, Void, Volatile, While,
  Unsupported,    // A keyword outside Core C, such as _Generic.
  TypedefName,    // An identifier that names a type in the current scope.
  Label,          // An identifier before a label's colon.
  TypeParen,      // A '(' before a type.
  EmptyParen,     // A '(' before a ')'.
  TrailingComma,  // A ',' before a '}'.
  SizeofType      // A sizeof before a TypeParen.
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

CompoundAssign : ([*/%+&^|] | '-' | '<<' | '>>') '=';
Digraph        : '<:' | ':>' | '<%' | '%>';

Identifier : [a-zA-Z_] [a-zA-Z_0-9]*;

// Anything shaped like a number, so that 09 or 1.2.3 gets one message that says what is wrong with it.
Number : '0' [xX] ([pP] [+-] | [a-zA-Z_0-9.])*
       | '0' (([eE] [+-] | [a-wyzA-WYZ_0-9.]) NumberTail)?
       | ([1-9] | '.' [0-9]) NumberTail;
fragment NumberTail : ([eE] [+-] | [a-zA-Z_0-9.])*;

Character : '\'' (~['\\\r\n] | Escape)* '\'';
String    : 'u8'? '"' (~["\\\r\n] | Escape)* '"';
fragment Escape : '\\' ~[\r\n];

Space     : [ \t\r\n\f\u000B]+;
Comment   : '//' ~[\r\n]* | '/*' CommentBody '*'+ '/';
Directive : '#' ~[\r\n]*;
fragment CommentBody : (~'*' | '*'+ ~[*/])*;

// No parser rule accepts the rest; they exist to be named in a message.
WideLiteral     : [LuU] (Character | String);
UnclosedLiteral : '\'' (~['\\\r\n] | Escape)* | '"' (~["\\\r\n] | Escape)*;
UnclosedComment : '/*' CommentBody '*'* EOF;
Stray           : .;
