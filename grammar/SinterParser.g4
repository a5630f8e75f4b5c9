// The syntax of Core C. SysY is a subset, which frontend/sema/sysy_subset.cpp enforces on the tree, so that
// a C construct in a SysY file is named rather than merely unexpected.
//
// Every common decision but the dangling else takes one token, so ANTLR generates plain switches and seldom
// runs its prediction engine. Children are labelled because the parser builds no generic parse tree.
parser grammar SinterParser;

options { tokenVocab = SinterLexer; }

// Lets frontend/parse/parse.cpp see rules end, as the runtime already lets it see them begin.
@members { virtual void exitRule() { Parser::exitRule(); } }

translationUnit : declaration* EOF;

// Declarations

declaration
  : base=specifiers (items+=initDeclarator (body=block | (',' items+=initDeclarator)* ';') | ';')
  | StaticAssert '(' assertion=assignment ',' message+=String+ ')' ';'
  ;

initDeclarator : target=declarator ('=' value=initializer)?;

// A typedef name after another type specifier is the name being declared.
specifiers
  : modifiers+=modifier*
    ( (typedefName=TypedefName | tag=tagSpecifier) modifiers+=modifier*
    | keywords+=(Void | Bool | Char | Short | Int | Long | Float | Double | Signed | Unsigned)
      ( keywords+=(Void | Bool | Char | Short | Int | Long | Float | Double | Signed | Unsigned)
      | modifiers+=modifier
      )*
    )
  ;

modifier
  : Typedef | Extern | Static | Auto | Register | Const | Volatile | Restrict | Inline | Noreturn
  | Alignas (TypeParen type=typeName | '(' value=assignment) ')'
  ;

tagSpecifier
  : (Struct | Union) (name=(Identifier | TypedefName) members=memberList? | members=memberList)
  | Enum (name=(Identifier | TypedefName) enumerators=enumeratorList? | enumerators=enumeratorList)
  ;

memberList : '{' items+=declaration+ '}';

enumeratorList : '{' items+=enumerator (',' items+=enumerator)* TrailingComma? '}';

enumerator : name=(Identifier | TypedefName) ('=' value=assignment)?;

declarator
  : pointers+=pointer* (name=(Identifier | TypedefName) | ('(' | TypeParen) inner=declarator ')') suffixes+=suffix*
  ;

// The declarator of a parameter or a type name, which may leave the name out.
openDeclarator
  : pointers+=pointer* (name=(Identifier | TypedefName) | '(' inner=openDeclarator ')')? suffixes+=suffix*
  ;

pointer : '*' qualifiers+=(Const | Volatile | Restrict)*;

suffix
  : '[' qualifiers+=(Const | Volatile | Restrict | Static)* length=assignment? ']'
  | TypeParen parameters+=parameter (',' (parameters+=parameter | ellipsis='...'))* ')'
  | EmptyParen ')'
  ;

parameter : base=specifiers target=openDeclarator;

typeName : base=specifiers target=openDeclarator;

initializer : value=assignment | list=initializerList;

initializerList
  : '{' (items+=initializerItem (',' items+=initializerItem)* trailingComma=TrailingComma?)? '}'
  ;

initializerItem : (designators+=designator+ '=')? (value=assignment | list=initializerList);

designator : '[' index=assignment ']' | '.' name=(Identifier | TypedefName);

// Statements

block : '{' items+=blockItem* '}';

blockItem : declared=declaration | executed=statement;

statement
  : compound=block
  | value=expression? ';'
  | If test=condition body=statement (Else otherwise=statement)?
  | (While | Switch) test=condition body=statement
  | Do body=statement While test=condition ';'
  | loop=forLoop
  | (Break | Continue) ';'
  | Return value=expression? ';'
  | Goto name=(Identifier | TypedefName) ';'
  | (Label | Default | Case constant=assignment) ':' body=statement
  ;

condition : ('(' | TypeParen | EmptyParen) value=expression ')';

forLoop
  : For (TypeParen declared=declaration | '(' first=expression? ';') test=expression? ';' step=expression? ')'
    body=statement
  ;

// Expressions

expression : first=assignment (commas+=',' rest+=assignment)*;

// A flat list of operands and operators; frontend/parse/build_expressions.cpp applies precedence.
assignment : first=operand rest+=operation*;

operation
  : ( '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&' | '^' | '|'
    | '&&' | '||' | '=' | CompoundAssign
    ) right=operand
  | '?' middle=expression ':' right=operand
  ;

operand
  : ('+' | '-' | '!' | '~' | '*' | '&' | '++' | '--' | Sizeof) inner=operand
  | TypeParen type=typeName ')' (inner=operand | list=initializerList postfixes+=postfix*)
  | SizeofType TypeParen type=typeName ')' (list=initializerList postfixes+=postfix*)?
  | Alignof TypeParen type=typeName ')'
  | ( Identifier | Number | Character | strings+=String+
    | ('(' | EmptyParen) nested=expression ')'
    | VaArg '(' arguments=assignment ',' type=typeName ')'
    ) postfixes+=postfix*
  ;

postfix
  : '[' index=expression ']'
  | ('(' | TypeParen) arguments+=assignment (',' arguments+=assignment)* ')'
  | EmptyParen ')'
  | ('.' | '->') name=(Identifier | TypedefName)
  | '++'
  | '--'
  ;
