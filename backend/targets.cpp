#include "backend/targets.h"

#include "backend/aarch64/target.h"
#include "backend/riscv64/target.h"
#include "backend/x86_64/target.h"

namespace backend {

const Target* findTarget(std::string_view name, std::string_view march) {
  if (name == "x86_64" && (march.empty() || march == "x86-64-v3")) {
    static const x86_64::X86Target target(true);
    return &target;
  }
  if (name == "x86_64" && march == "x86-64") {
    static const x86_64::X86Target target(false);
    return &target;
  }
  if (name == "aarch64" && (march.empty() || march == "armv8-a")) {
    static const aarch64::ArmTarget target;
    return &target;
  }
  if (name == "riscv64" && (march.empty() || march == "rv64gc")) {
    static const riscv64::RiscvTarget target;
    return &target;
  }
  return nullptr;
}

}  // namespace backend
