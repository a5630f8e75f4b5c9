#include "frontend/parse/parse.h"

#include <fmt/core.h>

#include "frontend/ast/limits.h"
#include "frontend/parse/syntax_errors.h"
#include "frontend/parse/token_stream.h"
#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

template <typename Context>
const Name* declaredName(const Context* declarator) {
  while (declarator && !declarator->name) declarator = declarator->inner;
  return declarator ? ours(declarator->name).name : nullptr;
}

/// The suffix that applies directly to the declared name: in a function definition, its parameters.
const Grammar::SuffixContext* nearestSuffix(const Grammar::DeclaratorContext* declarator) {
  const Grammar::SuffixContext* nearest = nullptr;
  for (; declarator; declarator = declarator->inner) {
    if (!declarator->suffixes.empty()) nearest = declarator->suffixes.front();
  }
  return nearest;
}

bool hasTypedef(const Grammar::SpecifiersContext* specifiers) {
  return std::ranges::any_of(specifiers->modifiers,
                             [](const auto* modifier) { return modifier->start->getType() == Grammar::Typedef; });
}

/// The generated parser, watched as it enters and leaves rules in order to track which names are types and to
/// bound its recursion. This keeps code out of the grammar.
class Parser final : public Grammar {
 public:
  Parser(TokenStream& tokens, Dialect dialect, Reporter& reporter)
      : Grammar(&tokens),
        typedefNames_(tokens.typedefNames()),
        reporter_(reporter),
        hasTypedefs_(dialect == Dialect::C) {
    setBuildParseTree(false);
    removeErrorListeners();
    getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  }

  void enterRule(antlr4::ParserRuleContext* context, size_t state, size_t rule) override {
    if (isRecursive(rule) && ++depth_ > limits::chain) {
      reporter_.error(ours(getCurrentToken()).position, fmt::format("this is nested more than {} deep", limits::chain));
      reporter_.stopIfFailed();
    }
    Grammar::enterRule(context, state, rule);
    if (!hasTypedefs_ || !opensScope(context)) return;
    typedefNames_.open();
    if (const auto* definition = parentAs<DeclarationContext>(context, RuleDeclaration)) declareParameters(*definition);
  }

  /// Also runs while a syntax error unwinds the rule, when its children may be missing.
  void exitRule() override {
    size_t rule = _ctx->getRuleIndex();
    if (isRecursive(rule)) --depth_;
    if (hasTypedefs_) updateScopes(rule);
    Grammar::exitRule();
  }

  void freeParseTree() { _tracker.reset(); }

 private:
  static bool isRecursive(size_t rule) { return rule == RuleStatement || rule == RuleOperand || rule == RuleOperation; }

  static bool opensScope(const antlr4::ParserRuleContext* context) {
    size_t rule = context->getRuleIndex();
    size_t first = context->start->getType();
    if (rule == RuleStatement) return first == If || first == Switch || first == While || first == Do;
    return rule == RuleBlock || rule == RuleForLoop || rule == RuleSuffix;
  }

  template <typename Context>
  static const Context* parentAs(const antlr4::RuleContext* context, size_t rule) {
    const auto* parent = static_cast<const antlr4::RuleContext*>(context->parent);
    return parent && parent->getRuleIndex() == rule ? static_cast<const Context*>(parent) : nullptr;
  }

  void updateScopes(size_t rule) {
    if (opensScope(_ctx)) typedefNames_.close();
    if (rule == RuleParameter) declare(declaredName(static_cast<ParameterContext*>(_ctx)->target), false);
    if (rule == RuleEnumerator && _ctx->start->getType() == TypedefName) declare(ours(_ctx->start).name, false);
    if (rule != RuleDeclarator) return;
    const auto* item = parentAs<InitDeclaratorContext>(_ctx, RuleInitDeclarator);
    if (!item) return;
    const auto* declaration = parentAs<DeclarationContext>(item, RuleDeclaration);
    if (parentAs<MemberListContext>(declaration, RuleMemberList)) return;
    declare(declaredName(static_cast<DeclaratorContext*>(_ctx)), hasTypedef(declaration->base));
  }

  void declareParameters(const DeclarationContext& definition) {
    const SuffixContext* suffix = nearestSuffix(definition.items.front()->target);
    if (!suffix) return;
    for (const ParameterContext* parameter : suffix->parameters) declare(declaredName(parameter->target), false);
  }

  void declare(const Name* name, bool isTypedef) {
    if (name && typedefNames_.find(name) != isTypedef) typedefNames_.bind(name, isTypedef);
  }

  ScopedTable<bool>& typedefNames_;
  Reporter& reporter_;
  bool hasTypedefs_;
  unsigned depth_ = 0;
};

}  // namespace

void parse(SourceMap& map, Dialect dialect, TranslationUnit& unit, Reporter& reporter) {
  TokenStream tokens(tokenize(map, dialect, unit.names, reporter));
  if (dialect == Dialect::C) tokens.typedefNames().bind(unit.names.intern("__builtin_va_list"), true);
  Parser parser(tokens, dialect, reporter);
  auto errors = std::make_shared<SyntaxErrors>(tokens, map, dialect, reporter);
  parser.setErrorHandler(errors);

  // One declaration at a time, so that ANTLR's much larger tree never exists for the whole file.
  TreeBuilder builder(unit.arena, unit.types, dialect, reporter);
  while (tokens.LA(1) != Token::EOF) {
    unsigned errorsBefore = errors->count();
    Grammar::DeclarationContext* declaration = parser.declaration();
    if (errors->count() == errorsBefore) unit.declarations.push_back(builder.declaration(*declaration));
    parser.freeParseTree();
  }
}

}  // namespace frontend
