// The shared back end needs neither flags, nor tied operands, nor vectors. This is a target with none of them, and an
// interpreter for its final code.
#include <doctest/doctest.h>

#include <bit>
#include <cstring>

#include "backend/mir/verify/verify.h"
#include "backend/pipeline.h"
#include "backend/select/selector.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "support/diagnostics.h"
#include "support/errors.h"

namespace backend {
namespace {

constexpr Reg stackPointer = Reg::general(7);

constexpr OpcodeRow plainRows[] = {
    {op::Imm, "imm", "=g i", "", Cheap},
    {op::Lea, "lea", "=g m", "", NoAccess | Cheap},
    {op::Load, "load", "=g m", ""},
    {op::Store, "store", "m g", "", Stores},
    {op::Zext32, "zext32", "=g8 g4", ""},
    {op::Add, "add", "=g g gi", "", Commutes},
    {op::Sub, "sub", "=g g gi", ""},
    {op::Mul, "mul", "=g g gi", "", Commutes},
    {op::And, "and", "=g g gi", "", Commutes},
    {op::Or, "or", "=g g gi", "", Commutes},
    {op::Xor, "xor", "=g g gi", "", Commutes},
    {op::Neg, "neg", "=g g", ""},
    {op::Not, "not", "=g g", ""},
    {op::Shr, "shr", "=g g gi", ""},
    {op::SetCompare, "set-compare", "=g4 g g", "", Conditional},
    {op::Jump, "jump", "b", "", Terminator},
    {op::BranchCompare, "br-compare", "g g b b", "", Terminator | Conditional},
    {op::Return, "ret", "", "", Terminator},
};

class PlainSelector final : public Selector {
 public:
  using Selector::Selector;

 private:
  Reg selectScalar(const Value& /*value*/) override { return {}; }
  Reg multiply(Shape shape, Reg value, int64_t factor) override { return binary(op::Mul, shape, value, factor); }
  Reg addIndex(const Address& address) override { return builder.compute(op::Add, 8, {address.base, address.index}); }
  void addProduct(Address& address, Subscript subscript, int64_t stride) override {
    address.index = multiply(8, widened(subscript.value, true), stride);
  }
  Condition compareFloats(const Value& /*compare*/) override { support::internalError("no floats"); }
  void fillVaList(const Address& /*list*/, const VariadicArea& /*area*/) override {
    support::internalError("no lists");
  }
  std::string spell(const AsmOperand& /*operand*/, char /*modifier*/) const override {
    support::internalError("no asm");
  }
};

class PlainTarget final : public Target {
 public:
  PlainTarget() {
    opcodes.add(plainRows);
    for (unsigned number = 0; number <= stackPointer.number(); ++number) {
      registers.names[number] = 'r' + std::to_string(number);
      if (Reg::general(number) != stackPointer) registers.allocatable.general.push_back(Reg::general(number));
    }
    registers.stackPointer = stackPointer;
    registers.reserved = UnitSet::whole(stackPointer);
    convention.arguments.general = convention.results.general = {Reg::general(0), Reg::general(1)};
  }

  bool acceptsShape(Opcode /*opcode*/, Shape shape) const override { return shape.bytes <= 8; }
  bool acceptsImmediate(Opcode opcode, Shape /*shape*/, int64_t value) const override {
    return opcode == op::Imm || (opcode != op::Store && value >= -2048 && value < 2048);
  }
  bool acceptsAddress(Opcode /*opcode*/, unsigned /*bytes*/, const Address& address) const override {
    return !address.index;
  }
  void select(const ir::Function& source, MachineFunction& function, bool optimise) const override {
    PlainSelector(source, function, optimise).run();
  }
  void expandPseudos(MachineFunction& /*function*/) const override {}
  void planFrame(MachineFunction& /*function*/, const std::vector<Reg>& /*toSave*/,
                 FrameLayout& layout) const override {
    layout.totalBytes = layout.localBytes;
  }
  void emitPrologue(Builder& builder, const FrameLayout& layout) const override {
    builder.emit(op::Sub, 8, {stackPointer, stackPointer, layout.totalBytes});
  }
  void emitEpilogue(Builder& builder, const FrameLayout& layout, bool /*keepFlags*/) const override {
    builder.emit(op::Add, 8, {stackPointer, stackPointer, layout.totalBytes});
  }
  void writeField(AssemblyWriter& /*out*/, const Instruction& /*instruction*/,
                  std::string_view /*field*/) const override {}
};

class Interpreter {
 public:
  uint64_t run(const MachineFunction& function, uint64_t first, uint64_t second) {
    registers_ = {first, second};
    registers_[stackPointer.id()] = memory_.size();
    for (const Instruction* at = function.entry()->first(); !at->is(op::Return);) at = step(*at);
    return registers_[0];
  }

 private:
  uint64_t read(const Instruction& instruction, unsigned index) const {
    const Operand& operand = instruction[index];
    if (operand.isMemory()) return registers_[instruction.address().base.id()] + instruction.address().offset;
    return operand.isReg() ? zeroExtended(static_cast<int64_t>(registers_[operand.reg.id()]), operand.bytes)
                           : operand.value;
  }

  bool holds(const Instruction& instruction, unsigned first) const {
    uint64_t a = read(instruction, first);
    uint64_t b = read(instruction, first + 1);
    int64_t left = signExtended(static_cast<int64_t>(a), instruction.shape.bytes);
    int64_t right = signExtended(static_cast<int64_t>(b), instruction.shape.bytes);
    // In the order of Condition.
    std::array answers = {a == b,        a != b,  (left < right), left >= right, (left > right),
                          left <= right, (a < b), a >= b,         (a > b),       a <= b};
    return answers.at(static_cast<size_t>(instruction.condition));
  }

  uint64_t compute(const Instruction& instruction) const {
    uint64_t a = read(instruction, 1);
    uint64_t b = instruction.info().specCount > 2 ? read(instruction, 2) : 0;
    switch (instruction.opcode()) {
      case op::Load: std::memcpy(&b, &memory_.at(a), instruction.shape.bytes); return b;
      case op::Add: return a + b;
      case op::Sub: return a - b;
      case op::Mul: return a * b;
      case op::And: return a & b;
      case op::Or: return a | b;
      case op::Xor: return a ^ b;
      case op::Neg: return -a;
      case op::Not: return ~a;
      case op::Shr: return a >> b;
      case op::SetCompare: return holds(instruction, 1);
      default: return a;
    }
  }

  const Instruction* step(const Instruction& instruction) {
    if (instruction.is(op::Jump)) return instruction[0].block->first();
    if (instruction.is(op::BranchCompare)) return instruction.branchTarget(holds(instruction, 0))->first();
    if (instruction.is(op::Store)) {
      uint64_t value = read(instruction, 1);
      std::memcpy(&memory_.at(read(instruction, 0)), &value, instruction.shape.bytes);
    } else {
      registers_[instruction.result().id()] =
          zeroExtended(static_cast<int64_t>(compute(instruction)), instruction.shape.bytes);
    }
    return instruction.next();
  }

  std::array<uint64_t, 8> registers_{};
  std::array<char, 2048> memory_{};
};

constexpr std::string_view program = R"(
function i64 @f(i64 %count, i64 %seed) {
  %table = slot 32 align 8
b0:
  fill %table, 0, i64 32
  jump b1
b1:
  %i = phi i64 b0: 0, b5: %next
  %x = phi i64 b0: %seed, b5: %mixed
  %low = and i64 %i, 3
  %at = address %table + %low * 8
  switch %low, b4, 1: b2, 2: b3
b2:
  %ones = population-count i64 %x
  %size = abs i64 %x
  %a = add i64 %ones, %size
  jump b5
b3:
  %leading = leading-zeros i64 %x
  %trailing = trailing-zeros i64 %x
  %b = umax i64 %leading, %trailing
  jump b5
b4:
  %bit = and i64 %x, 4
  %isSet = icmp ne i1 %bit, i64 0
  %c = select i64 %isSet, %i, %seed
  jump b5
b5:
  %term = phi i64 b2: %a, b3: %b, b4: %c
  %old = load i64 %at
  %new = add i64 %old, %term
  store %at, %new
  %product = mul i64 %x, 6364136223846793005
  %mixed = xor i64 %product, %new
  %next = add i64 %i, 1
  %goes = icmp lt i1 %next, %count
  branch %goes, b1, b6
b6:
  return %mixed
}
)";

uint64_t expected(uint64_t count, uint64_t seed) {
  std::array<uint64_t, 4> table{};
  uint64_t x = seed;
  for (uint64_t i = 0; i < count; ++i) {
    uint64_t term = (x & 4) != 0 ? i : seed;
    if (i % 4 == 1) term = std::popcount(x) + (static_cast<int64_t>(x) < 0 ? -x : x);
    if (i % 4 == 2) term = std::max(std::countl_zero(x), std::countr_zero(x));
    x = x * 6364136223846793005 ^ (table[i % 4] += term);
  }
  return x;
}

TEST_CASE("a target without flags, ties or vectors goes through the whole pipeline") {
  PlainTarget target;
  for (bool optimise : {false, true}) {
    support::Diagnostics diagnostics;
    support::Statistics statistics;
    Context context{statistics, optimise, true};
    MachineModule module(target, ir::parseModule("plain.ir", program, diagnostics));
    MachineFunction& function = selectFunction(module, *module.declarations->functions()[0], context);
    verify(function);
    for (const Pass& pass : pipeline()) {
      if (!pass.runsAt(optimise)) continue;
      runOnFunction(pass, function, context);
      verify(function);
    }
    for (uint64_t seed : {1, 12345, -77}) CHECK(Interpreter().run(function, 100, seed) == expected(100, seed));
  }
}

}  // namespace
}  // namespace backend
