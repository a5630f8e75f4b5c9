#pragma once

namespace ir {
class Abi;
}

namespace backend::riscv64 {

/// How LP64D passes structs, unions and variadic arguments.
const ir::Abi& aggregateAbi();

}  // namespace backend::riscv64
