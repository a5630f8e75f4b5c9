#pragma once

namespace backend {
class MachineFunction;
}

namespace backend::riscv64 {

/// The last step of selection. RISC-V compares and passes whole registers, so a 32-bit value is kept sign-extended.
/// This says so in the code: every general register becomes 64 bits wide, and no pass can then lose the upper half.
///
///     %1:g32 = add.32 %0, 1             %1:g64 = addw.32 %0, 1
///     %2:g64 = sext32.64 %1       =>    %2:g64 = copy.64 %1
///     %4:g32 = copy.32 %3               %4:g64 = sext32.64 %3
///
/// A truncation like the last stays a copy if its input is extended already, or if nothing reads its upper half.
void keepWordsExtended(MachineFunction& function);

}  // namespace backend::riscv64
