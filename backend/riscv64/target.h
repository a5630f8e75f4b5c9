#pragma once

#include "backend/mir/target.h"

namespace backend::riscv64 {

/// RV64GC under the LP64D convention.
class RiscvTarget final : public Target {
 public:
  RiscvTarget();

  // target.cpp
  bool acceptsShape(Opcode opcode, Shape shape) const override;
  bool acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const override;
  bool acceptsAddress(Opcode opcode, unsigned bytes, const Address& address) const override;
  bool isCheap(const Instruction& instruction) const override;
  uint32_t branchReach(const Instruction& /*branch*/) const override { return jumpReach; }
  uint32_t encodedBytes(const Instruction& instruction) const override;

  // select.cpp and expand.cpp
  void select(const ir::Function& source, MachineFunction& function, bool optimise) const override;
  void expandPseudos(MachineFunction& function) const override;

  // frame.cpp
  void planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const override;
  void emitPrologue(Builder& builder, const FrameLayout& layout) const override;
  void emitEpilogue(Builder& builder, const FrameLayout& layout, bool keepFlags) const override;
  void setFrameAddress(MachineFunction& function, Instruction& instruction, const Address& address) const override;

  // print.cpp
  void writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const override;
  std::string_view assemblyFor(const Instruction& instruction) const override;

 private:
  void describeRegisters();
  void describeConvention();
};

}  // namespace backend::riscv64
