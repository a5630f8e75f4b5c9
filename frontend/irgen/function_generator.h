#pragma once

#include <array>
#include <map>

#include "frontend/irgen/module_generator.h"

namespace frontend {

class OutgoingCall;

/// What --checked knows of the object behind a SysY array. It goes along with each array argument.
struct ArrayBounds {
  static constexpr std::array partTypes = {ir::i32, ir::i32, ir::i64, ir::i32};

  ir::Value* low = nullptr;     ///< The least subscript that stays inside the object.
  ir::Value* high = nullptr;    ///< One more than the greatest.
  ir::Value* shadow = nullptr;  ///< How far away the object's shadow is, or 0 if it has none; see checked_arrays.cpp.
  ir::Value* isConstant = nullptr;
};

/// Where an lvalue is.
struct Place {
  ir::Value* address = nullptr;
  const Type* type = nullptr;
  BitField field = {};      ///< Of width 0 for anything but a bit-field.
  ArrayBounds bounds = {};  ///< Null parts are not checked.
};

/// Writes the IR of one function, in the plainest way: each variable is a stack slot that is loaded and stored.
///
/// An expression gives the value of an Operand. Code that cannot be reached goes into blocks that nothing jumps to,
/// which normalize() then drops.
class FunctionGenerator {
 public:
  FunctionGenerator(ModuleGenerator& owner, const Symbol& symbol, ir::Function& function,
                    std::vector<ir::Value*>& locals)
      : owner_(owner),
        symbol_(symbol),
        function_(function),
        emit_(owner, function, symbol.isRecursive),
        locals_(locals) {}

  void generate();

  // For the generators of builtins, inline assembly and tensors.
  Emitter& emitter() { return emit_; }
  void locate(Position position);
  /// Null for a void expression.
  ir::Value* value(const Expr& expr);
  Operand operand(const Expr& expr) { return {value(expr), expr.type}; }
  Place place(const Expr& lvalue);
  ir::Value* addressOf(const Expr& lvalue);
  ir::Value* load(const Place& from);
  /// Also checks, under --checked, that an element has been given a value.
  ir::Value* load(const Place& from, const Expr& lvalue);
  void store(const Place& to, ir::Value* stored);
  /// The operator of `expr` on real or complex operands, and a conversion; both with the checks of --checked.
  ir::Value* arithmetic(const Expr& expr, const Type* type, Operand left, Operand right);
  ir::Value* convert(Operand operand, const Type* to, Position position);
  void checkWritable(const ArrayBounds& bounds, const Expr& lvalue);

 private:
  /// The parts of one `address` instruction, gathered along a chain of subscripts and members.
  struct AddressParts {
    ir::Value* base = nullptr;
    std::vector<ir::Value*> indices;
    std::vector<ir::Dimension> dimensions;
    int64_t offset = 0;
    ArrayBounds bounds;
  };

  /// What must happen when control leaves the source between two positions: one of three things.
  struct ScopeExit {
    Position begin = 0;
    Position end = 0;
    ir::Value* slotToEnd = nullptr;
    ir::Value* stackToRestore = nullptr;
    const Expr* cleanup = nullptr;
  };

  /// How many of each kind of ScopeExit were pending at some point.
  struct ScopeMark {
    size_t lifetimes = 0;
    size_t cleanups = 0;
  };

  struct JumpTarget {
    ir::Block* block = nullptr;
    ScopeMark mark;
  };

  ir::Value* constant(ir::Type type, int64_t bits) { return function_.constant(type, bits); }

  // statements.cpp
  void statement(const Stmt& stmt);
  void statementInScope(const Stmt& stmt);
  ir::Value* statementExpression(const Expr& expr);
  void ifStatement(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void switchStatement(const Stmt& stmt);
  void testCaseRange(Operand tested, const Stmt& label);
  void gotoStatement(const Stmt& stmt);
  void finishComputedGotos();
  ir::Block* labelBlock(const JumpLabel& label);
  void jumpAway(const JumpTarget& target);

  // scopes.cpp
  void inScope(const Stmt& stmt, const std::function<void()>& emitBody);
  ScopeMark scopeMark() const { return {lifetimes_.size(), cleanups_.size()}; }
  ScopeMark scopeMarkAt(Position position) const;
  void leaveScopes(ScopeMark mark);
  void runCleanups(size_t mark, bool restoresStack);
  void beginLifetime(const Symbol& variable, ir::Value* slot);

  // locals.cpp
  void declaration(const Declaration& declared);
  ir::Value* addressOf(const Symbol& variable);
  void defineLocal(const Symbol& variable);
  ir::Value* allocateArray(const Symbol& variable);
  void initializeScalar(ir::Value* address, const Symbol& variable);
  void initializeAggregate(ir::Value* address, const Symbol& variable);
  void storeInitialValue(ir::Value* address, const InitialValue& part);

  // places.cpp
  void gatherAddress(const Expr& lvalue, bool isAccessed, AddressParts& parts);
  void gatherSubscript(const Expr& element, bool isAccessed, AddressParts& parts);
  ir::Value* finishAddress(const AddressParts& parts);
  ir::Value* asIndex(Operand number);
  ir::Value* sizeOf(const Type* type);
  ir::Value* inBytes(ir::Value* index, const Type* element);
  ir::Value* stepPointer(Operand pointer, Operator op, Operand count);

  // expressions.cpp
  void discard(const Expr& expr);
  ir::Value* binary(const Expr& expr);
  ir::Value* pointerDistance(Operand left, Operand right);
  ir::Value* assignment(const Expr& expr);
  ir::Value* atomicUpdate(const Expr& expr, const Place& where, Operand right);
  ir::Value* updatedValue(const Expr& expr, ir::Value* old, Operand right);

  // conditions.cpp
  void branchOn(const Expr& condition, ir::Block* ifTrue, ir::Block* ifFalse, ir::Hint hint = ir::Hint::None);
  ir::Value* truth(const Expr& condition);
  ir::Value* logical(const Expr& expr);
  ir::Value* conditional(const Expr& expr);

  // calls.cpp
  void receiveParameters();
  void receiveParameter(const Symbol& parameter, const ir::AggregatePassing& passing, size_t& next);
  void returnStatement(const Expr* result);
  ir::Value* call(const Expr& expr);
  void passArguments(const Expr& expr, OutgoingCall& call, bool withBounds);
  ir::Value* copyOfConstant(const Symbol& array);
  ir::Value* variadicArgument(const Expr& expr);

  // checks.cpp
  bool isChecked() const { return owner_.options.checked; }
  void require(ir::Value* holds, Position position, const std::string& message, std::vector<ir::Value*> values = {});
  void checkOperands(const Expr& expr, Operand left, Operand right);
  void checkConversion(Operand real, const Type* to, Position position);

  // checked_arrays.cpp
  void checkSubscript(const Expr& element, ir::Value* index, bool isAccessed, AddressParts& parts);
  void checkInitialized(const Place& element, ir::Value* loaded, const Expr& lvalue);
  bool needsShadow(const Symbol& variable) const;
  ir::Value* allocateWithShadow(const Symbol& array);
  ArrayBounds boundsOf(const Symbol& array);
  ArrayBounds boundsOf(const Type* array, bool isConstant);
  ir::Value* arrayArgument(const Expr& argument, ArrayBounds& bounds);
  ir::Value* checkedArrayCall(const Expr& expr, const Symbol& callee);

  ModuleGenerator& owner_;
  const Symbol& symbol_;
  ir::Function& function_;
  Emitter emit_;
  ir::Builder& builder_ = emit_.builder;
  std::vector<ir::Value*>& locals_;  ///< The address of each local variable, by symbol id.
  CallShape shape_;

  std::vector<ir::Block*> labels_;
  ir::Value* computedTarget_ = nullptr;  ///< The phi at which all `goto *` meet.
  JumpTarget breakTo_;
  JumpTarget continueTo_;
  const Stmt* scope_ = nullptr;  ///< The innermost block or loop; null for the function's own.
  std::vector<ScopeExit> lifetimes_;
  std::vector<ScopeExit> cleanups_;

  std::map<uint32_t, ArrayBounds> bounds_;  ///< Of array parameters and of arrays with a shadow, by symbol id.
  uint64_t shadowBytes_ = 0;
};

}  // namespace frontend
