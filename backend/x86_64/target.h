#pragma once

#include "backend/mir/target.h"

namespace backend::x86_64 {

/// x86-64 under the System V convention, at the baseline level or at x86-64-v3.
class X86Target final : public Target {
 public:
  explicit X86Target(bool hasAvx2);

  const bool hasAvx2;

  // target.cpp
  bool acceptsShape(Opcode opcode, Shape shape) const override;
  bool acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const override;
  bool acceptsAddress(Opcode opcode, unsigned bytes, const Address& address) const override;
  Instruction* threeAddressForm(MachineFunction& function, const Instruction& tied) const override;

  // select.cpp, select_shuffles.cpp and expand.cpp
  void select(const ir::Function& source, MachineFunction& function, bool optimise) const override;
  void lowerPerm(Builder& builder, const Instruction& perm) const override;
  void expandPseudos(MachineFunction& function) const override;

  // frame.cpp
  void planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const override;
  void emitPrologue(Builder& builder, const FrameLayout& layout) const override;
  void emitEpilogue(Builder& builder, const FrameLayout& layout, bool keepFlags) const override;

  // print.cpp
  void writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const override;
  std::string_view assemblyFor(const Instruction& instruction) const override;

 private:
  void describeRegisters();
  void describeConvention();
  void describeVectors();
};

}  // namespace backend::x86_64
