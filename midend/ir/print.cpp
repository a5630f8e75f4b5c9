// Prints function bodies.
#include <fmt/core.h>

#include <cmath>

#include "midend/ir/debug_text.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "midend/ir/text_syntax.h"
#include "support/text_reader.h"

namespace ir {
namespace {

std::string printAccess(Access access) {
  return (access.isVolatile ? " volatile" : "") + printChoice(orderingNames, access.ordering) +
         (access.alignment > 1 ? fmt::format(" align {}", access.alignment) : "");
}

std::string printConstant(const Value& constant) {
  if (constant.is(Op::WideConst)) return fmt::format("{:#x}:{:#x}", constant.wideBits().high, constant.wideBits().low);
  if (constant.type == i1) return constant.bits() ? "true" : "false";
  if (!constant.type.isFloat()) return std::to_string(constant.bits());
  double value = bitsToFloat(constant.type, constant.bits());
  if (!std::isfinite(value)) return fmt::format("{:#x}", asUnsigned(constant.type, constant.bits()));
  return constant.type.scalar() == f32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
}

class BodyPrinter : DebugValueSyntax {
 public:
  explicit BodyPrinter(const Function& function) : function_(function), names_(function.valueCount()) {
    uint32_t count = 0;
    for (const Value* slot : function.slots()) names_[slot->id] = count++;
    count = 0;
    for (const Value* parameter : function.parameters()) names_[parameter->id] = count++;
    for (const Block* block : function.blocks()) {
      for (const Value* instruction : block->instructions()) {
        if (!instruction->type.isVoid()) names_[instruction->id] = count++;
      }
    }
  }

  std::string print() {
    for (const Value* slot : function_.slots()) {
      text_ += fmt::format("  {} = slot {} align {}\n", name(*slot), slot->slotBytes(), slot->alignment);
    }
    for (const Block* block : function_.blocks()) {
      text_ += fmt::format("b{}:\n", block->id);
      for (const Value* instruction : block->instructions()) printInstruction(*instruction);
    }
    if (function_.debug) text_ += printDebugRecords(*function_.debug, *this);
    return std::move(text_);
  }

 private:
  std::string print(const DebugValue& value) const override { return name(*value.value); }

  std::string name(const Value& value) const {
    if (value.is(Op::Symbol)) return '@' + support::quoteName(value.symbol->name);
    return fmt::format("%{}{}", value.is(Op::Slot) ? "s" : "", names_[value.id]);
  }

  std::string operand(const Value* value, Type implied) const {
    if (!value->isConstant() && !value->is(Op::WideConst)) return name(*value);
    if (value->type == implied || value->type == i1) return printConstant(*value);
    return toString(value->type) + ' ' + printConstant(*value);
  }

  void printInstruction(const Value& instruction) {
    text_ += "  ";
    if (!instruction.type.isVoid()) text_ += name(instruction) + " = ";
    text_ += nameOf(instruction.op);
    if (instruction.is(Op::AtomicRmw)) text_ += printChoice(atomicOperationNames, instruction.atomicOperation());
    text_ += printAccess(instruction.access);
    if (instruction.is(Op::StackAllocate)) text_ += fmt::format(" align {}", instruction.alignment);
    if (instruction.isShortLoop) text_ += " short-loop";
    if (isCompare(instruction.op)) text_ += fmt::format(" {}", nameOf(instruction.predicate));
    if (instruction.is(Op::Reduce)) text_ += fmt::format(" {}", nameOf(instruction.reduction));
    text_ += printChoice(hintNames, instruction.hint);
    if (instruction.is(Op::Call)) {
      printCall(instruction);
    } else if (instruction.is(Op::Address)) {
      printAddress(instruction);
    } else if (instruction.is(Op::Assembly)) {
      text_ += ' ' + printAssembly(*instruction.assembly);
      printOperands(instruction);
    } else {
      if (!instruction.type.isVoid()) text_ += ' ' + toString(instruction.type);
      printOperands(instruction);
    }
    text_ += printLocation(instruction.location) + '\n';
  }

  void printOperands(const Value& instruction) {
    const char* separator = " ";
    auto add = [&](const std::string& item) {
      text_ += separator + item;
      separator = ", ";
    };
    for (unsigned i = 0; i < instruction.operandCount(); ++i) {
      std::string value = operand(instruction.operand(i), impliedType(instruction.op, instruction.type));
      add(instruction.is(Op::Phi) ? fmt::format("b{}: {}", instruction.incomingBlock(i)->id, value) : value);
    }
    if (showsImmediate(instruction.op)) add(std::to_string(instruction.immediate()));
    for (unsigned i = 0; i < instruction.successors().size(); ++i) {
      std::string label = instruction.is(Op::Switch) && i > 0 ? fmt::format("{}: ", instruction.caseValue(i - 1)) : "";
      add(fmt::format("{}b{}", label, instruction.successor(i)->id));
    }
  }

  void printAddress(const Value& address) {
    text_ += ' ' + operand(address.operand(0), i32);
    for (unsigned i = 0; i < address.indexCount(); ++i) {
      const Dimension& dimension = address.dimension(i);
      text_ += fmt::format(" + {} * {}", operand(address.index(i), i32), dimension.stride);
      if (dimension.extent != 0) text_ += fmt::format(" of {}", dimension.extent);
    }
    if (address.offset() != 0) text_ += fmt::format(" + {}", address.offset());
  }

  void printCall(const Value& call) {
    const Signature& signature = *call.signature;
    text_ += fmt::format("{} {} {}(", signature.isVariadic ? " variadic" : "", printResults(signature),
                         operand(call.operand(0), i32));
    for (unsigned i = 0; i < call.argumentCount(); ++i) {
      const Parameter& parameter = signature.parameters[i];
      text_ += fmt::format("{}{} {}", i > 0 ? ", " : "", printParameter(parameter),
                           operand(call.argument(i), parameter.type));
    }
    text_ += ')';
  }

  const Function& function_;
  std::vector<uint32_t> names_;
  std::string text_;
};

}  // namespace

std::string printFunction(const Function& function) {
  if (!function.hasBody()) return "declare " + printHeading(function, false) + '\n';
  return fmt::format("function {} {{\n{}}}\n", printHeading(function, true), BodyPrinter(function).print());
}

std::string printModule(const Module& module) {
  std::string text = printDeclarations(module, false);
  for (const Function* function : module.functions()) {
    if (function->hasBody()) text += (text.empty() ? "" : "\n") + printFunction(*function);
  }
  return text;
}

}  // namespace ir
