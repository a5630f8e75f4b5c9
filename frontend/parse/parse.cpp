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

/// Whether the declaration around an initDeclarator is a typedef.
bool isInTypedef(const antlr4::ParserRuleContext* context) {
  while (context && context->getRuleIndex() != Grammar::RuleDeclaration) {
    if (context->getRuleIndex() == Grammar::RuleOldStyleDeclaration) return false;
    context = parentOf(context);
  }
  return context && std::ranges::any_of(static_cast<const Grammar::DeclarationContext*>(context)->base->items,
                                        [](const auto* item) { return item->start->getType() == Grammar::Typedef; });
}

/// The generated parser, watched as it enters and leaves rules in order to track which names are types and to
/// bound its recursion. This keeps code out of the grammar.
class Parser final : public Grammar {
 public:
  Parser(TokenStream& tokens, const Features& features, Reporter& reporter)
      : Grammar(&tokens),
        tokens_(tokens),
        typedefNames_(tokens.typedefNames()),
        features_(features),
        reporter_(reporter) {
    setBuildParseTree(false);
    removeErrorListeners();
    getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  }

  void enterRule(antlr4::ParserRuleContext* context, size_t state, size_t rule) override {
    if (isMisplacedOldStyle(rule)) throw antlr4::NoViableAltException(this);
    if (isRecursive(rule) && ++depth_ > limits::chain) {
      reporter_.error(ours(getCurrentToken()).position, fmt::format("this is nested more than {} deep", limits::chain));
      reporter_.stopIfFailed();
    }
    Grammar::enterRule(context, state, rule);
    if (features_.cKeywords) beginTracking(rule);
  }

  /// Also runs while a syntax error unwinds the rule, when its children may be missing.
  void exitRule() override {
    size_t rule = _ctx->getRuleIndex();
    if (isRecursive(rule)) --depth_;
    if (features_.cKeywords) endTracking(rule);
    Grammar::exitRule();
  }

  void freeParseTree() { _tracker.reset(); }

 private:
  static bool isRecursive(size_t rule) {
    return rule == RuleStatement || rule == RuleOperand || rule == RuleMeasured || rule == RuleOperation;
  }

  static bool opensScope(const antlr4::ParserRuleContext* context) {
    size_t rule = context->getRuleIndex();
    if (rule != RuleKeywordStatement) return rule == RuleBlock || rule == RuleParameterList;
    size_t first = context->start->getType();
    return first == If || first == Switch || first == While || first == Do || first == For;
  }

  /// Nearly any slip could be read as the start of an old-style declaration, and be noticed only much later.
  bool isMisplacedOldStyle(size_t rule) const {
    if (rule == RuleDeclarators) return !features_.oldStyle && _ctx->getRuleIndex() == RuleExternal;
    if (rule != RuleOldStyleDeclaration) return false;
    const SuffixContext* suffix = nearestSuffix(static_cast<DeclaratorsContext*>(_ctx)->first->target);
    return !features_.oldStyle || !suffix || suffix->names.empty();
  }

  void expectNoType() { tokens_.LT(1)->isNoType = true; }

  void beginTracking(size_t rule) {
    bool isLabel = (rule == RuleBlockItem || rule == RuleStatement) && tokens_.LA(2) == Colon;
    if (isLabel || rule == RuleDeclarator || rule == RuleMemberDeclarator) expectNoType();
    if (!opensScope(_ctx)) return;
    typedefNames_.open();
    if (parentOf(_ctx)->getRuleIndex() == RuleDeclarators) {
      declareParameters(*static_cast<const DeclaratorsContext*>(parentOf(_ctx)));
    }
  }

  void endTracking(size_t rule) {
    if (opensScope(_ctx)) typedefNames_.close();
    switch (rule) {
      // Once a declaration has its type, a typedef name is the name being declared.
      case RuleSpecifier:
        if (namesType(*static_cast<SpecifierContext*>(_ctx))) return expectNoType();
        [[fallthrough]];
      case RuleAttribute:
        if (ours(_ctx->start).isNoType) expectNoType();
        return;
      case RulePointer: return expectNoType();
      case RuleParameter: return declare(declaredName(static_cast<ParameterContext*>(_ctx)->target), false);
      case RuleEnumerator: return declare(ours(_ctx->start).name, false);
      case RuleDeclarator:
        if (parentOf(_ctx)->getRuleIndex() != RuleInitDeclarator) return;
        return declare(declaredName(static_cast<DeclaratorContext*>(_ctx)), isInTypedef(_ctx));
      default: return;
    }
  }

  void declareParameters(const DeclaratorsContext& definition) {
    const SuffixContext* suffix = nearestSuffix(definition.first->target);
    if (!suffix || !suffix->list) return;
    for (const ParameterContext* parameter : suffix->list->items) declare(declaredName(parameter->target), false);
  }

  void declare(const Name* name, bool isTypedef) {
    if (name && typedefNames_.find(name) != isTypedef) typedefNames_.bind(name, isTypedef);
  }

  TokenStream& tokens_;
  ScopedTable<bool>& typedefNames_;
  const Features& features_;
  Reporter& reporter_;
  unsigned depth_ = 0;
};

/// The builder finds errors of its own, and may then leave out parts that the checker counts on.
void addIfSound(const Grammar::ExternalContext& external, TreeBuilder& builder, TranslationUnit& unit,
                const Reporter& reporter) {
  unsigned errorsBefore = reporter.errorCount();
  size_t declarationsBefore = unit.declarations.size();
  builder.addExternal(external);
  if (reporter.errorCount() > errorsBefore) unit.declarations.resize(declarationsBefore);
}

}  // namespace

void parse(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter) {
  TokenStream tokens(tokenize(map, options, unit, reporter));
  if (!unit.features.sysyLibrary) {
    for (std::string_view name : builtinTypedefNames) tokens.typedefNames().bind(unit.names.intern(name), true);
  }
  Parser parser(tokens, unit.features, reporter);
  auto errors = std::make_shared<SyntaxErrors>(tokens, map, unit.features, reporter);
  parser.setErrorHandler(errors);

  // One declaration at a time, so that ANTLR's much larger tree never exists for the whole file.
  TreeBuilder builder(unit, reporter);
  while (tokens.LA(1) != Token::EOF) {
    unsigned errorsBefore = errors->count();
    Grammar::ExternalContext* external = parser.external();
    if (errors->count() == errorsBefore) addIfSound(*external, builder, unit, reporter);
    parser.freeParseTree();
  }
}

}  // namespace frontend
