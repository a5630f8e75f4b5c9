#include "frontend/sema/warnings/flow.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "frontend/constants/constants.h"
#include "frontend/library/c_library.h"

namespace frontend {
namespace {

using support::Warning;

class FlowWalker {
 public:
  /// `isLenient` spares two habits of code that is kept free of gcc's warnings, and is then built with -Werror: a last
  /// `return` that cannot be reached, and a use under a test that may stand for "the variable has been set".
  FlowWalker(uint32_t firstLocal, bool isLenient, const SourceMap& map, Reporter& reporter)
      : firstLocal_(firstLocal), isLenient_(isLenient), map_(map), reporter_(reporter) {}

  /// Returns whether control can reach the end of the body.
  bool walkBody(const Stmt& body) {
    walk(body);
    return isReachable_;
  }

 private:
  enum class Use : uint8_t { Read, Write, Address };

  struct Local {
    bool isUnset = false;  ///< On some path to here it has been given no value.
    bool wasEverSet = false;
    bool wasReported = false;
    unsigned testsBefore = 0;  ///< How many tests came before it was last set, or else declared.
  };

  /// The ways out of the innermost loop or switch that have been seen so far.
  struct Exits {
    bool breaks = false;
    bool continues = false;
  };

  Local* localFor(const Symbol& symbol) {
    if (symbol.id < firstLocal_ || symbol.isStatic || !symbol.type->isScalar()) return nullptr;
    size_t index = symbol.id - firstLocal_;
    if (index >= locals_.size()) locals_.resize(index + 1);
    return &locals_[index];
  }

  void markSet(const Symbol& symbol) {
    Local* local = localFor(symbol);
    if (!local || !local->isUnset) return;
    local->isUnset = false;
    local->wasEverSet = true;
    local->testsBefore = tests_;
    newlySet_.push_back(&symbol);
  }

  void walk(const Stmt& stmt) {
    warnIfUnreachable(stmt);
    switch (stmt.kind) {
      case StmtKind::Empty:
      case StmtKind::LocalLabels: return;
      case StmtKind::Assembly: return walkAssembly(*stmt.assembly);
      case StmtKind::Expression: warnIfPointless(*stmt.value); return walk(stmt.value);
      case StmtKind::Declaration: return walkDeclaration(*stmt.declaration);
      case StmtKind::Block:
        for (const Stmt* item : stmt.items) walk(*item);
        return;
      case StmtKind::If: return walkIf(stmt);
      case StmtKind::While:
      case StmtKind::DoWhile:
      case StmtKind::For: return walkLoop(stmt);
      case StmtKind::Switch: return walkSwitch(stmt);
      case StmtKind::Label: hasSeenLabel_ = true; [[fallthrough]];
      case StmtKind::Case:
        isReachable_ = true;
        if (stmt.body) walk(*stmt.body);
        return;
      case StmtKind::Break: exits_.breaks |= isReachable_; break;
      case StmtKind::Continue: exits_.continues |= isReachable_; break;
      case StmtKind::Return:
      case StmtKind::Goto: walk(stmt.value); break;
    }
    if (isReachable_) mayReportUnreachable_ = !map_.isFromMacro(stmt.position);
    isReachable_ = false;
  }

  void warnIfUnreachable(const Stmt& stmt) {
    if (isReachable_ || !mayReportUnreachable_ || map_.isFromMacro(stmt.position)) return;
    for (StmtKind harmless : {StmtKind::Empty, StmtKind::Block, StmtKind::Case, StmtKind::Label, StmtKind::Break}) {
      if (stmt.kind == harmless) return;
    }
    if (isLenient_ && stmt.kind == StmtKind::Return && !(stmt.value && stmt.value->hasEffects)) return;
    reporter_.warning(Warning::UnreachableCode, stmt.position, "this code can never run");
    mayReportUnreachable_ = false;
  }

  void warnIfPointless(const Expr& expr) {
    if (expr.hasEffects || expr.type->isVoid() || expr.type->isVolatile() || map_.isFromMacro(expr.position)) return;
    // Two signs in a row have drawn a warning of their own.
    if (expr.kind == ExprKind::Unary && expr.left->op == expr.op && expr.left->position == expr.position + 1) return;
    reporter_.warning(Warning::UnusedValue, expr.position,
                      expr.op == Operator::Equal ? "this comparison is never used; to assign, write '='"
                                                 : "this value is never used");
  }

  void walkDeclaration(const Declaration& declaration) {
    for (const Declarator& declarator : declaration.declarators) {
      const Symbol& symbol = *declarator.symbol;
      for (const Expr* size : declarator.sizes) walk(size);
      if (symbol.kind != Symbol::Kind::Variable || symbol.isStatic) continue;
      if (Local* local = localFor(symbol)) *local = {.isUnset = true, .testsBefore = tests_};
      for (const InitialValue& part : symbol.initial) walk(part.expr);
      if (symbol.hasInitializer) markSet(symbol);
    }
  }

  void walkAssembly(const AssemblyStatement& assembly) {
    for (const AssemblyOperand& input : assembly.inputs) walk(input.value, Use::Address);
    for (const AssemblyOperand& output : assembly.outputs) walk(output.value, Use::Write);
  }

  /// The last statement gives the value, so it is not pointless.
  void walkStatements(const Expr& expr) {
    std::span<Stmt*> items = expr.body->items;
    for (const Stmt* item : items) {
      if (item == items.back() && item->kind == StmtKind::Expression) return walk(item->value);
      walk(*item);
    }
  }

  /// If both arms go on, a variable is set afterwards only if both set it. Otherwise the arm that goes on decides.
  void walkIf(const Stmt& stmt) {
    walk(stmt.value);
    bool wasReachable = isReachable_;
    auto enter = [&](bool when) {
      isReachable_ = wasReachable && (!stmt.value->isConstant || isTrue(*stmt.value) == when);
      mayReportUnreachable_ = false;  // A constant condition is usually deliberate.
    };
    size_t mark = newlySet_.size();
    unsigned outerTest = std::exchange(latestTest_, ++tests_);
    enter(true);
    walk(*stmt.body);
    bool thenEnds = isReachable_;
    std::vector<const Symbol*> setByThen = unsetSince(mark);
    enter(false);
    if (stmt.otherwise) walk(*stmt.otherwise);
    if (thenEnds && isReachable_) {
      latestTest_ = outerTest;
      std::erase_if(setByThen, [&](const Symbol* symbol) { return localFor(*symbol)->isUnset; });
      unsetSince(mark);
    }
    for (const Symbol* symbol : setByThen) markSet(*symbol);
    isReachable_ |= thenEnds;
    mayReportUnreachable_ = wasReachable && !stmt.value->isConstant;
  }

  /// Takes back what has been set since `newlySet_` had the size `mark`, and returns those variables.
  std::vector<const Symbol*> unsetSince(size_t mark) {
    std::vector<const Symbol*> symbols(newlySet_.begin() + static_cast<ptrdiff_t>(mark), newlySet_.end());
    newlySet_.resize(mark);
    for (const Symbol* symbol : symbols) localFor(*symbol)->isUnset = true;
    return symbols;
  }

  void walkLoop(const Stmt& loop) {
    if (loop.first) walk(*loop.first);
    bool testsFirst = loop.kind != StmtKind::DoWhile;
    bool wasReachable = isReachable_;
    if (testsFirst) walk(loop.value);
    Exits outer = std::exchange(exits_, {});
    ++loopDepth_;
    walk(*loop.body);
    --loopDepth_;
    isReachable_ |= exits_.continues;
    walk(testsFirst ? loop.step : loop.value);
    bool isEndless = !loop.value || (loop.value->isConstant && isTrue(*loop.value));
    isReachable_ = exits_.breaks || (!isEndless && (isReachable_ || (testsFirst && wasReachable)));
    mayReportUnreachable_ = wasReachable;
    exits_ = outer;
  }

  void walkSwitch(const Stmt& stmt) {
    walk(stmt.value);
    bool maySkip = isReachable_ && std::ranges::all_of(stmt.items, [](const Stmt* label) { return label->value; });
    bool outerBreaks = std::exchange(exits_.breaks, false);
    isReachable_ = mayReportUnreachable_ = false;
    latestTest_ = ++tests_;
    walk(*stmt.body);
    isReachable_ |= maySkip || exits_.breaks;
    exits_.breaks = outerBreaks;
  }

  void walk(const Expr* expr, Use use = Use::Read) {
    if (!expr || expr->isConstant) return;
    switch (expr->kind) {
      case ExprKind::Name: return use == Use::Read ? read(*expr) : markSet(*expr->symbol);
      case ExprKind::AddressOf:
      case ExprKind::Decay: return walk(expr->left, Use::Address);
      case ExprKind::Member: return walk(expr->left, use);
      case ExprKind::Index: return walkIndex(*expr, use);
      case ExprKind::Call:
      case ExprKind::Builtin: return walkCall(*expr);
      case ExprKind::Statements: return walkStatements(*expr);
      case ExprKind::Logical:
      case ExprKind::Conditional: return walkChoice(*expr);
      case ExprKind::CompoundLiteral:
        for (const InitialValue& part : expr->symbol->initial) walk(part.expr);
        return;
      case ExprKind::Assign:
        if (expr->op != Operator::None) break;
        walk(expr->right);
        return walk(expr->left, Use::Write);
      default: break;
    }
    walk(expr->left);
    walk(expr->right);
    if (expr->right && expr->right->isConstant && isReachable_) warnAboutConstantOperand(*expr);
  }

  void walkChoice(const Expr& expr) {
    const Expr* test = expr.condition ? expr.condition : expr.left;
    walk(test);
    if (expr.condition && test->isConstant) return walk(isTrue(*test) ? expr.left : expr.right);
    bool wasReachable = isReachable_;
    bool isSkipped = test->isConstant && isTrue(*test) == (expr.op == Operator::Or);
    unsigned outerTest = std::exchange(latestTest_, ++tests_);
    if (expr.condition) walk(expr.left);
    isReachable_ = wasReachable;
    if (!isSkipped) walk(expr.right);
    latestTest_ = outerTest;
    isReachable_ = wasReachable;
  }

  void walkCall(const Expr& call) {
    walk(call.left);
    for (const Expr* argument : call.arguments) walk(argument);
    const Symbol* callee = call.left ? directCallee(call) : nullptr;
    bool stops = call.builtin == Builtin::Unreachable || call.builtin == Builtin::Trap;
    if (stops || (callee && neverReturns(*callee))) isReachable_ = mayReportUnreachable_ = false;
  }

  void walkIndex(const Expr& expr, Use use) {
    const Expr* array = expr.left->kind == ExprKind::Decay ? expr.left->left : nullptr;
    walk(array ? array : expr.left, array ? use : Use::Read);
    walk(expr.right);
    if (!array || array->isTrailing || !array->type->hasConstantLength() || !expr.right->isConstant || !isReachable_) {
      return;
    }
    Bits index = integerValue(*expr.right);
    uint64_t length = array->type->length;
    if (index >= 0 && index < length + (use == Use::Address)) return;
    reporter_.warning(Warning::ArrayBounds, expr.right->position,
                      fmt::format("index {} is outside this array of {} elements, numbered from 0", index, length));
  }

  void warnAboutConstantOperand(const Expr& expr) {
    if (!expr.right->type->isInteger()) return;
    Bits operand = integerValue(*expr.right);
    if ((expr.op == Operator::Divide || expr.op == Operator::Remainder) && operand == 0) {
      reporter_.warning(Warning::DivByZero, expr.position, "division by zero");
    }
    const Type* type = expr.operationType ? expr.operationType : expr.type;
    if (isShift(expr.op) && (operand < 0 || operand >= 8 * type->size())) {
      reporter_.warning(operand < 0 ? Warning::ShiftCountNegative : Warning::ShiftCountOverflow, expr.position,
                        fmt::format("cannot shift '{}' by {} bits", spell(type), operand));
    }
  }

  void read(const Expr& name) {
    Local* local = localFor(*name.symbol);
    if (!local || !local->isUnset || !isReachable_ || hasSeenLabel_) return;
    bool isInDoubt = local->wasEverSet || loopDepth_ > 0;
    if (isLenient_ && isInDoubt && latestTest_ > local->testsBefore) return;
    if (std::exchange(local->wasReported, true)) return;
    reporter_.warning(
        isInDoubt ? Warning::MaybeUninitialized : Warning::Uninitialized, name.position,
        fmt::format("'{}' {} used before it is given a value", name.name->text, isInDoubt ? "may be" : "is"));
  }

  uint32_t firstLocal_;
  bool isLenient_;
  const SourceMap& map_;
  Reporter& reporter_;
  std::vector<Local> locals_;
  std::vector<const Symbol*> newlySet_;  ///< In the order in which they were set.
  Exits exits_;
  unsigned loopDepth_ = 0;
  unsigned tests_ = 0;       ///< How many have been walked.
  unsigned latestTest_ = 0;  ///< The number of the last one that decides whether control gets here.
  bool isReachable_ = true;
  bool mayReportUnreachable_ = false;  ///< Each stretch of dead code draws one warning.
  bool hasSeenLabel_ = false;          ///< A goto may arrive with any variable set.
};

}  // namespace

void warnAboutFlow(const Symbol& function, uint32_t firstLocal, const Features& features, const SourceMap& map,
                   Reporter& reporter) {
  bool reachesEnd = FlowWalker(firstLocal, !features.wholeProgram, map, reporter).walkBody(*function.body);
  bool returnsZero = !features.wholeProgram && function.name->text == "main";
  if (!reachesEnd || function.type->element->isVoid() || returnsZero) return;
  reporter.warning(Warning::ReturnType, function.body->end,
                   fmt::format("'{}' can reach its end without a 'return'", function.name->text));
}

}  // namespace frontend
