#pragma once

#include <array>
#include <functional>
#include <map>

#include "frontend/irgen/module_generator.h"
#include "midend/ir/builder.h"

namespace frontend {

/// What --checked knows of the object behind a SysY array. It goes along with each array argument.
struct ArrayBounds {
  static constexpr std::array partTypes = {ir::i32, ir::i32, ir::i64};

  ir::Value* low = nullptr;     ///< The least subscript that stays inside the object.
  ir::Value* high = nullptr;    ///< One more than the greatest.
  ir::Value* shadow = nullptr;  ///< How far away the object's shadow is, or 0 if it has none; see checked_arrays.cpp.
};

/// Writes the IR of one function, in the plainest way: each variable is a stack slot that is loaded and stored.
///
/// A scalar expression gives its value, and a struct gives the address of its bytes. Code that cannot be reached
/// goes into blocks that nothing jumps to, which normalize() then drops.
class FunctionGenerator {
 public:
  FunctionGenerator(ModuleGenerator& owner, const Symbol& symbol, ir::Function& function,
                    std::vector<ir::Value*>& locals)
      : owner_(owner), symbol_(symbol), function_(function), builder_(function), locals_(locals) {}

  void generate();

 private:
  /// Where an lvalue is.
  struct Place {
    ir::Value* address = nullptr;
    ir::Value* shadow = nullptr;  ///< As in ArrayBounds; null if reads are not checked.
  };

  /// The parts of one `address` instruction, gathered along a chain of subscripts and members.
  struct AddressParts {
    ir::Value* base = nullptr;
    std::vector<ir::Value*> indices;
    std::vector<ir::Dimension> dimensions;
    int64_t offset = 0;
    ArrayBounds bounds;
  };

  struct JumpTargets {
    ir::Block* breakTo = nullptr;
    ir::Block* continueTo = nullptr;
  };

  void locate(Position position) {
    builder_.location = owner_.map.locate(position);
    if (owner_.describer) builder_.location.point = owner_.describer->point();
  }
  ir::Value* constant(ir::Type type, int64_t bits) { return function_.constant(type, bits); }
  ir::Value* byteCount(uint64_t bytes) { return constant(ir::i64, static_cast<int64_t>(bytes)); }

  // statements.cpp
  void statement(const Stmt& stmt);
  void statementInScope(const Stmt& stmt);
  void declaration(const Declaration& declared);
  void ifStatement(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void switchStatement(const Stmt& stmt);
  void repeat(ir::Value* count, const std::function<void(ir::Value* index)>& emitBody);
  ir::Block* labelBlock(const Stmt& label);
  void continueIn(ir::Block* block);
  void jumpAway(ir::Block* target);
  void startUnreachable() { builder_.moveToEnd(function_.createBlock()); }

  // locals.cpp
  ir::Value* newSlot(const Type* type, uint32_t alignment = 1);
  void defineLocal(const Symbol& variable);
  void initializeAggregate(ir::Value* address, const Symbol& variable);

  // places.cpp
  Place place(const Expr& lvalue);
  ir::Value* addressOf(const Expr& lvalue);
  void gatherAddress(const Expr& lvalue, bool isAccessed, AddressParts& parts);
  void gatherSubscript(const Expr& element, bool isAccessed, AddressParts& parts);
  ir::Value* finishAddress(const AddressParts& parts);
  ir::Value* asIndex(ir::Value* number, const Type* type);
  ir::Value* stepPointer(ir::Value* pointer, const Type* type, Operator op, ir::Value* count, const Type* countType);
  ir::Value* load(const Place& from, const Expr& lvalue);
  void store(const Place& to, const Type* type, ir::Value* stored);
  void copyVolatile(ir::Value* to, ir::Value* from, const Type* record, bool isSourceVolatile);

  // expressions.cpp
  ir::Value* value(const Expr& expr);
  void discard(const Expr& expr);
  ir::Value* unary(const Expr& expr);
  ir::Value* binary(const Expr& expr);
  ir::Value* pointerArithmetic(const Expr& expr, ir::Value* left, ir::Value* right);
  ir::Value* arithmetic(const Expr& expr, const Type* type, ir::Value* left, ir::Value* right);
  ir::Value* assignment(const Expr& expr);
  ir::Value* convert(ir::Value* operand, const Type* from, const Type* to, Position position);

  // conditions.cpp
  void branchOn(const Expr& condition, ir::Block* ifTrue, ir::Block* ifFalse);
  ir::Value* truth(const Expr& condition);
  ir::Value* isNonZero(ir::Value* scalar);
  ir::Value* logical(const Expr& expr);
  ir::Value* conditional(const Expr& expr);

  // calls.cpp
  void receiveParameters();
  void returnStatement(const Expr* result);
  ir::Value* call(const Expr& expr);
  std::vector<ir::Value*> passArguments(const Expr& call, const CallShape& shape, bool withBounds);
  void passAggregate(const Expr& argument, const ir::AggregatePassing& passing, bool mayChangeLater,
                     std::vector<ir::Value*>& values);
  ir::Value* receiveResult(ir::Value* call, const Type* type, const CallShape& shape);
  ir::Value* inlineLibraryCall(const Symbol& callee, std::span<ir::Value* const> arguments,
                               const ir::Signature& signature);
  ir::Value* widened(ir::Value* scalar, const Type* type);
  ir::Value* narrowed(ir::Value* passed, const Type* type);
  ir::Value* variadicArgument(const Expr& expr);

  // checks.cpp
  bool isChecked() const { return owner_.options.checked; }
  void require(ir::Value* holds, Position position, const std::string& message, std::vector<ir::Value*> values = {});
  void checkOperands(const Expr& expr, const Type* type, ir::Value* left, ir::Value* right);
  void checkConversion(ir::Value* real, const Type* to, Position position);

  // checked_arrays.cpp
  void checkSubscript(const Expr& element, ir::Value* index, bool isAccessed, AddressParts& parts);
  void checkInitialized(const Place& element, ir::Value* loaded, const Expr& lvalue);
  bool needsShadow(const Symbol& variable) const;
  void addShadow(const Symbol& array);
  ArrayBounds boundsOf(const Symbol& array);
  ir::Value* arrayArgument(const Expr& argument, ArrayBounds& bounds);
  ir::Value* checkedArrayCall(const Expr& expr, const Symbol& callee);

  ModuleGenerator& owner_;
  const Symbol& symbol_;
  ir::Function& function_;
  ir::Builder builder_;
  std::vector<ir::Value*>& locals_;  ///< The address of each local variable, by symbol id.
  CallShape shape_;
  std::vector<ir::Block*> labels_;
  JumpTargets targets_;
  std::map<uint32_t, ArrayBounds> bounds_;  ///< Of array parameters and of arrays with a shadow, by symbol id.
  uint64_t shadowBytes_ = 0;
};

}  // namespace frontend
