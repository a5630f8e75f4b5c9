// The syntax of C with gcc's extensions. SysY is a subset, which frontend/sema/sysy_subset.cpp enforces on the tree,
// so that a C construct in a SysY file is named rather than merely unexpected.
//
// The rules are factored so that one token decides, and ANTLR generates plain switches. Only the dangling else,
// `_Atomic(`, `[*]`, `sizeof(type)` and a label's attributes run its prediction engine. Where that makes a rule too
// lenient, the tree builder is strict.
// Children are labelled because the parser builds no generic parse tree.
parser grammar SinterParser;

options { tokenVocab = SinterLexer; }

// Lets frontend/parse/parse.cpp see rules end, as the runtime already lets it see them begin.
@members { virtual void exitRule() { Parser::exitRule(); } }

translationUnit : external* EOF;

external
  : declared=declaration
  | untyped=declarators
  | Asm '(' assembly+=String+ ')' ';'
  | ';'
  ;

// Declarations

declaration : base=specifiers (items=declarators | ';') | assertion=staticAssertion;

staticAssertion : StaticAssert '(' value=assignment (',' message+=String+)? ')' ';';

declarators : first=initDeclarator (oldStyle+=oldStyleDeclaration* body=block | rest+=laterDeclarator* ';');

laterDeclarator : ',' attributes+=attribute* item=initDeclarator;

initDeclarator : target=declarator (Asm '(' label+=String+ ')')? attributes+=attribute* ('=' value=initializer)?;

oldStyleDeclaration : base+=specifier+ first=initDeclarator rest+=laterDeclarator* ';';

specifiers : (items+=specifier | attributes+=attribute)+;

specifier
  : Typedef | Extern | Static | Auto | Register | ThreadLocal | Const | Volatile | Restrict | Inline | Noreturn
  | Void | Bool | Char | Short | Int | Long | Int128 | Float | Double | Signed | Unsigned | Complex | AutoType
  | Tensor | TypedefName
  | tag=tagSpecifier
  | Atomic ('(' type=typeName ')')?
  | (Alignas | Typeof) '(' (type=typeName | value=expression) ')'
  ;

attribute : Attribute '(' '(' items+=attributeItem? (',' items+=attributeItem?)* ')' ')';

attributeItem
  : (Identifier | TypedefName | Const | Volatile)
    ('(' ((word=TypedefName | arguments+=assignment) (',' arguments+=assignment)*)? ')')?
  ;

tagSpecifier
  : (Struct | Union) attributes+=attribute* (name=(Identifier | TypedefName) members=memberList? | members=memberList)
  | Enum attributes+=attribute*
    (name=(Identifier | TypedefName) enumerators=enumeratorList? | enumerators=enumeratorList)
  ;

memberList : '{' (items+=member | extras+=';')* '}';

member
  : base=specifiers (items+=memberDeclarator (',' items+=memberDeclarator)*)? ';'
  | assertion=staticAssertion
  ;

memberDeclarator : (target=declarator (':' width=assignment)? | ':' width=assignment) attributes+=attribute*;

enumeratorList : '{' items+=enumerator (commas+=',' items+=enumerator?)* '}';

enumerator : name=(Identifier | TypedefName) attributes+=attribute* ('=' value=assignment)?;

declarator : pointers+=pointer* (name=Identifier | '(' attributes+=attribute* inner=declarator ')') suffixes+=suffix*;

// The declarator of a parameter or a type name, which may leave the name out.
openDeclarator
  : pointers+=pointer*
    ( (name=Identifier | open='(' (list=parameterList | inner=openDeclarator) ')' | array=brackets)
      (suffixes+=suffix | attributes+=attribute)*
    )?
  ;

pointer : '*' (qualifiers+=(Const | Volatile | Restrict | Atomic) | attributes+=attribute)*;

suffix : array=brackets | '(' (list=parameterList | names+=Identifier (',' names+=Identifier)*)? ')';

brackets : '[' qualifiers+=(Const | Volatile | Restrict | Atomic | Static)* (length=assignment | star='*')? ']';

parameterList : items+=parameter (',' (items+=parameter | ellipsis='...'))*;

parameter : base=specifiers target=openDeclarator;

typeName : base=specifiers target=openDeclarator;

initializer : value=assignment | list=initializerList;

initializerList : '{' (items+=initializerItem (commas+=',' items+=initializerItem?)*)? '}';

// The colon is gcc's old way to name a member, `{x: 1}`.
initializerItem
  : designators+=designator+ equals='='? given=initializer
  | value=assignment (':' given=initializer)?
  | list=initializerList
  ;

designator : '[' index=assignment ('...' last=assignment)? ']' | '.' name=(Identifier | TypedefName);

// Statements. A label is read as an expression before a colon.

block : '{' items+=blockItem* '}';

// In a block, a label stands alone.
blockItem
  : value=expression (';' | colon=':' attributes+=attribute*)
  | declared=declaration
  | other=keywordStatement
  | label=caseLabel
  | LocalLabel names+=Identifier (',' names+=Identifier)* ';'
  ;

statement
  : value=expression (';' | ':' attributes+=attribute* body=statement)
  | other=keywordStatement
  | label=caseLabel body=statement
  | attribute+ ';'
  ;

caseLabel : (Default | Case value=assignment ('...' last=assignment)?) ':';

keywordStatement
  : compound=block
  | ';'
  | If '(' value=expression ')' body=statement (Else otherwise=statement)?
  | (While | Switch) '(' value=expression ')' body=statement
  | Do body=statement While '(' value=expression ')' ';'
  | For '(' (declared=declaration | first=expression? ';') value=expression? ';' step=expression? ')' body=statement
  | (Break | Continue) ';'
  | Return value=expression? ';'
  | Goto (name=(Identifier | TypedefName) | '*' value=expression) ';'
  | assembly=asmStatement
  ;

// The sections are outputs, inputs, clobbers and labels.
asmStatement : Asm qualifiers+=(Volatile | Inline | Goto)* '(' text+=String+ sections+=asmSection* ')' ';';

asmSection : ':' (items+=asmOperand (',' items+=asmOperand)*)?;

asmOperand : ('[' name=(Identifier | TypedefName) ']')? constraint+=String+ ('(' value=expression ')')? | Identifier;

// Expressions

expression : first=assignment (commas+=',' rest+=assignment)*;

// A flat list of operands and operators; frontend/parse/build_expressions.cpp applies precedence.
assignment : first=operand rest+=operation*;

operation
  : ( '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&' | '^' | '|'
    | '@' | '&&' | '||' | '=' | CompoundAssign
    ) right=operand
  | '?' middle=expression? ':' right=operand
  ;

operand
  : plain=unary
  | '(' (type=typeName ')' (inner=operand | literal=compoundLiteral) | grouped=group)
  ;

// What follows sizeof: an operand, except that a type in parentheses is no cast.
measured
  : plain=unary
  | '(' (type=typeName ')' literal=compoundLiteral? | grouped=group)
  ;

compoundLiteral : list=initializerList postfixes+=postfix*;

group : (value=expression | body=block) ')' postfixes+=postfix*;

unary
  : (Identifier | Number | Character | strings+=String+ | special=typeOperator) postfixes+=postfix*
  | ('+' | '-' | '!' | '~' | '*' | '&' | '++' | '--' | Real | Imag) inner=operand
  | (Sizeof | Alignof) subject=measured
  | '&&' label=(Identifier | TypedefName)
  ;

// These look like calls, but take types.
typeOperator
  : VaArg '(' value=assignment ',' type=typeName ')'
  | Offsetof '(' type=typeName ',' name=(Identifier | TypedefName) postfixes+=postfix* ')'
  | TypesCompatible '(' type=typeName ',' other=typeName ')'
  | Generic '(' value=assignment (',' choices+=association)+ ')'
  ;

association : (type=typeName | Default) ':' value=assignment;

postfix
  : '[' index=expression ']'
  | '(' (arguments+=assignment (',' arguments+=assignment)*)? ')'
  | ('.' | '->') name=(Identifier | TypedefName)
  | '++'
  | '--'
  ;
