// Lets the driver link, and run mid-end passes, in a build without the back end.
#include "backend/aarch64/aggregate_abi.cpp"
#include "backend/mir/target.h"
#include "backend/pipeline.h"
#include "backend/targets.h"
#include "backend/x86_64/aggregate_abi.cpp"

#pragma GCC diagnostic ignored "-Wunused-parameter"

namespace backend {
namespace {

struct NoTarget : Target {
  bool acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const override { return false; }
  bool acceptsAddress(Opcode opcode, unsigned bytes, const Address& address) const override { return false; }
  void select(const ir::Function& source, MachineFunction& function, bool optimise) const override {}
  void lowerPerm(Builder& builder, const Instruction& perm) const override {}
  void expandPseudos(MachineFunction& function) const override {}
  void planFrame(MachineFunction& function, const std::vector<Reg>& toSave, FrameLayout& layout) const override {}
  void emitPrologue(Builder& builder, const FrameLayout& layout) const override {}
  void emitEpilogue(Builder& builder, const FrameLayout& layout, bool keepFlags) const override {}
  void writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const override {}
};

}  // namespace

OpcodeTable::OpcodeTable() = default;

std::span<const Pass> pipeline() {
  return {};
}

const Target* findTarget(std::string_view name, std::string_view /*march*/) {
  static NoTarget target;
  target.name = name == "aarch64" ? "aarch64" : "x86_64";
  target.march = name == "aarch64" ? "armv8-a" : "x86-64-v3";
  target.aggregateAbi = name == "aarch64" ? &aarch64::aggregateAbi() : &x86_64::aggregateAbi();
  return &target;
}

}  // namespace backend
