#pragma once

namespace ir {
class Abi;
}

namespace backend::aarch64 {

/// How AAPCS64 passes structs, unions and variadic arguments.
const ir::Abi& aggregateAbi();

}  // namespace backend::aarch64
