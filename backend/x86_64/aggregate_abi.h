#pragma once

namespace ir {
class Abi;
}

namespace backend::x86_64 {

/// How the System V ABI passes structs, unions and variadic arguments.
const ir::Abi& aggregateAbi();

}  // namespace backend::x86_64
