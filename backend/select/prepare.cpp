#include "backend/select/prepare.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/mir/target.h"
#include "midend/ir/abi.h"
#include "midend/ir/builder.h"
#include "midend/ir/module.h"
#include "support/errors.h"

namespace backend {
namespace {

/// A variable is sparse if it has at least this many zero bytes in all, and for each chunk of data.
constexpr int64_t minSparseZeros = int64_t{1} << 20;
constexpr int64_t minZerosPerChunk = 4096;

bool isSparse(const ir::Variable* variable) {
  int64_t zeros = variable->size;
  for (const ir::DataChunk& chunk : variable->data) zeros -= chunk.size();
  auto chunks = static_cast<int64_t>(variable->data.size());
  return chunks > 0 && zeros >= minSparseZeros && zeros >= variable->size / 2 && zeros / chunks >= minZerosPerChunk;
}

/// Leaves the variable all zeros, and emits the code that puts its data back.
void initialiseAtStartUp(ir::Module& module, ir::Builder& builder, ir::Variable& variable) {
  ir::Function& function = builder.function();
  for (ir::DataChunk& chunk : variable.data) {
    ir::Variable* image =
        module.createVariable(module.freeName(variable.name + ".at" + std::to_string(chunk.offset)), chunk.size(), 8);
    image->linkage = ir::Linkage::Internal;
    image->isConstant = true;
    builder.copy(builder.offset(function.addressOf(&variable), chunk.offset), function.addressOf(image),
                 builder.constant(ir::i64, chunk.size()));
    chunk.offset = 0;
    image->data.push_back(std::move(chunk));
  }
  variable.data.clear();
}

void addInitialiser(ir::Module& module) {
  std::vector<ir::Variable*> sparse;
  std::ranges::copy_if(module.variables(), std::back_inserter(sparse), isSparse);
  if (sparse.empty() || module.find(initialiserName) != nullptr) return;
  ir::Function* function = module.createFunction(std::string(initialiserName), module.keep({}));
  function->linkage = ir::Linkage::Internal;
  ir::Builder builder(function->createBlock());
  for (ir::Variable* variable : sparse) initialiseAtStartUp(module, builder, *variable);
  builder.returnValues({});
  function->normalize();
}

bool isF80(const ir::Value* value) {
  return value->type == ir::f80;
}

bool mentionsF80(const ir::Function& function) {
  for (const ir::Block* block : function.blocks()) {
    for (const ir::Value* instruction : block->instructions()) {
      if (isF80(instruction) || std::ranges::any_of(instruction->operandUses(), isF80, &ir::Use::value)) return true;
      if (instruction->is(ir::Op::Call) && std::ranges::count(instruction->signature->results, ir::f80) > 0) {
        return true;
      }
    }
  }
  return std::ranges::any_of(function.parameters(), isF80);
}

}  // namespace

void requireTypesOfTarget(const ir::Function& function, const Target& target) {
  bool hasF80 = target.aggregateAbi != nullptr && target.aggregateAbi->dataModel().isLongDoubleX87;
  if (hasF80 || !mentionsF80(function)) return;
  throw support::UserError(fmt::format("{} has no f80, which '{}' uses", target.name, function.name));
}

void prepareModule(ir::Module& module) {
  if (module.sysy && !module.options.isPic) addInitialiser(module);
  if (module.options.stackProtector != ir::StackProtector::None && module.find(stackGuardName) == nullptr) {
    module.createVariable(std::string(stackGuardName), 8, 8)->hasDefinition = false;
  }
}

}  // namespace backend
