#include "backend/emit/code.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "backend/analysis/effects.h"
#include "backend/debug/debug_writer.h"
#include "backend/emit/assembly_writer.h"
#include "backend/emit/data.h"
#include "backend/emit/symbols.h"
#include "backend/emit/unwind.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/function.h"
#include "midend/ir/text.h"
#include "support/errors.h"

namespace backend {
namespace {

constexpr uint32_t functionAlignment = 16;

Opcode jumpFor(const MachineFunction& function) {
  if (function.target.jumpReach == 0) return op::Jump;
  int64_t bytes = 0;
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) bytes += codeBytesOf(function, instruction);
  }
  return bytes < function.target.jumpReach ? op::Jump : op::FarJump;
}

class FunctionWriter {
 public:
  FunctionWriter(AssemblyWriter& out, const MachineFunction& function)
      : out_(out), function_(function), target_(function.target), jump_(jumpFor(function)), unwind_(function, out) {}

  bool showsPositions = false;

  void write(DebugWriter* debug) {
    out_.enterFunction(function_);
    const auto& symbol = static_cast<const ir::Function&>(function_.module.symbol(function_.symbol));
    (out_ << '\n').section(symbol.section.empty() ? ownSection(".text") : symbol.section, "ax");
    out_ << "\t.p2align " << std::countr_zero(std::max(symbol.alignment, functionAlignment)) << '\n';
    writeSymbolAttributes(out_, symbol);
    out_.symbol(symbol.name) << ":\n";
    out_ << "\t.cfi_startproc\n";
    if (debug != nullptr && function_.debug) map_.emplace(out_, function_);
    for (const Block* block : function_.blocks) writeBlock(block);
    if (map_) {
      map_->finish();
      debug->describe(*map_);
    }
    out_ << "\t.cfi_endproc\n\t.size ";
    out_.symbol(function_.name()) << ", .-";
    out_.symbol(function_.name()) << '\n';
    writeReadOnlyData();
  }

 private:
  std::string ownSection(const std::string& shared) const {
    return function_.module.symbol(function_.symbol).options->hasFunctionSections ? shared + '.' + function_.name()
                                                                                  : shared;
  }

  static bool isNext(const Block* from, const Block* to) { return to->index == from->index + 1; }

  static bool isOnlyFallenInto(const Block* block) {
    if (block->predecessors.size() != 1) return block->predecessors.empty();
    const Instruction& terminator = *block->predecessors[0]->terminator();
    return isNext(block->predecessors[0], block) &&
           (terminator.is(op::Jump) || (terminator.isTwoWayBranch() && terminator.branchTarget(true) != block));
  }

  void writeBlock(const Block* block) {
    if (block->isAligned && target_.loopAlignment != 0) {
      out_ << "\t.p2align " << std::countr_zero(target_.loopAlignment) << '\n';
    }
    if (!isOnlyFallenInto(block)) out_.label(block) << ":\n";
    unwind_.enterBlock(block);
    if (map_) map_->enterBlock(block);
    for (const Instruction& instruction : *block) {
      if (instruction.is(op::Jump) && isNext(block, instruction[0].block)) continue;
      bool hasBytes = instruction.is(op::Assembly) || !target_.assemblyFor(instruction).empty();
      if (map_ && hasBytes) map_->beforeInstruction(instruction);
      instruction.is(op::Jump) ? writeJump(instruction[0].block, instruction.location) : writeInstruction(instruction);
      if (map_) map_->afterInstruction(instruction);
      unwind_.afterInstruction(instruction);
      if (instruction.isTwoWayBranch() && !isNext(block, instruction.branchTarget(false))) {
        writeJump(instruction.branchTarget(false), {});
      }
    }
  }

  void writeJump(Block* to, support::Location location) {
    Instruction jump(target_.opcodes[jump_], {}, std::pmr::get_default_resource());
    jump.operands.push_back(Operand::target(to));
    jump.location = location;
    writeInstruction(jump);
  }

  /// Expands the template. On each of its lines, a tab replaces the space after the mnemonic.
  void writeInstruction(const Instruction& instruction) {
    if (instruction.is(op::Assembly)) {
      out_ << '\t' << function_.assembly[instruction[0].value];
      endLine(instruction);
      return;
    }
    std::string_view text = target_.assemblyFor(instruction);
    if (text.empty()) return;
    out_ << '\t';
    bool isInMnemonic = true;
    for (size_t index = 0; index < text.size(); ++index) {
      if (text[index] == '{') {
        size_t end = text.find('}', index);
        target_.writeField(out_, instruction, text.substr(index + 1, end - index - 1));
        index = end;
      } else if (text[index] == '\n') {
        endLine(instruction);
        out_ << '\t';
        isInMnemonic = true;
      } else if (text[index] == ' ' && isInMnemonic) {
        out_ << '\t';
        isInMnemonic = false;
      } else {
        out_ << text[index];
      }
    }
    endLine(instruction);
  }

  void endLine(const Instruction& instruction) {
    if (showsPositions) out_ << ir::printLocation(instruction.location);
    out_ << '\n';
  }

  void writeReadOnlyData() {
    std::vector<bool> isUsed(function_.constants.size());
    for (const Block* block : function_.blocks) {
      for (const Instruction& instruction : *block) {
        if (instruction.anchor().kind == Anchor::Kind::Constant) isUsed[instruction.anchor().id] = true;
      }
      if (block->terminator()->is(op::JumpTable)) writeJumpTable(block);
    }
    for (ConstantId id = 0; id < function_.constants.size(); ++id) {
      if (!isUsed[id]) continue;
      const std::string& bytes = function_.constants[id];
      out_ << "\t.section .rodata.cst" << bytes.size() << ", \"aM\", %progbits, " << bytes.size() << '\n';
      out_ << "\t.balign " << bytes.size() << '\n';
      out_.anchor(Anchor::constant(id)) << ":\n";
      writeBytes(out_, bytes);
    }
  }

  void writeJumpTable(const Block* block) {
    out_.section(ownSection(".rodata"), "a") << "\t.balign 4\n";
    out_.jumpTableLabel(block) << ":\n";
    for (const Operand& operand : block->terminator()->operands) {
      if (!operand.isBlock()) continue;
      out_ << "\t.long ";
      out_.label(operand.block) << '-';
      out_.jumpTableLabel(block) << '\n';
    }
  }

  AssemblyWriter& out_;
  const MachineFunction& function_;
  const Target& target_;
  Opcode jump_;
  UnwindWriter unwind_;
  std::optional<CodeMap> map_;
};

}  // namespace

void writeFunction(AssemblyWriter& out, const MachineFunction& function, DebugWriter* debug) {
  support::require(function.form == Form::Final, "only the final form can be written as assembly");
  FunctionWriter(out, function).write(debug);
}

std::string listFunction(const MachineFunction& function) {
  AssemblyWriter out;
  FunctionWriter writer(out, function);
  writer.showsPositions = true;
  writer.write(nullptr);
  return out.take();
}

}  // namespace backend
