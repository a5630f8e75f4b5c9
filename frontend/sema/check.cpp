#include "frontend/sema/check.h"

#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/declarations/end_of_file.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/predeclared.h"
#include "frontend/sema/scopes.h"
#include "frontend/sema/statements/statements.h"
#include "frontend/sema/types/declared_types.h"
#include "frontend/sema/warnings/constant_arguments.h"

namespace frontend {

void check(TranslationUnit& unit, const Options& options, const ir::Abi& abi, SourceMap& map, Reporter& reporter) {
  CheckContext context{unit, options, abi, map, reporter};
  Scopes scopes(context);
  Predeclared predeclared(context);
  TypeChecker types(context);
  AttributeChecker attributes(context);
  DeclarationChecker declarations(context);
  Conversions conversions(context);
  ExpressionChecker expressions(context);
  StatementChecker statements(context);
  ConstantArguments constantArguments(context);
  context.scopes = &scopes;
  context.predeclared = &predeclared;
  context.types = &types;
  context.attributes = &attributes;
  context.declarations = &declarations;
  context.conversions = &conversions;
  context.expressions = &expressions;
  context.statements = &statements;
  context.constantArguments = &constantArguments;

  predeclared.declareAll();
  // The file's scope lies inside the library's, so a program may reuse the library's names.
  Scopes::Guard file(scopes);
  for (Declaration* declaration : unit.declarations) declarations.check(*declaration);
  constantArguments.finish();
  EndOfFileChecker(context).check();
}

}  // namespace frontend
