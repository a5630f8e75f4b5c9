#include "midend/scalar/merge_load.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/byte_origins.h"
#include "midend/analysis/dependence.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxInstructionsBetween = 64;

/// The last of the bytes' loads, if they are plain and nothing between them changes memory; or null.
Value* lastOfLoads(std::span<const ByteOrigin> bytes) {
  Value* first = bytes[0].source;
  Value* last = first;
  for (auto [load, index] : bytes) {
    if (!load->is(Op::Load) || !isPlainAccess(load) || load->block != first->block) return nullptr;
    if (load->comesBefore(first)) first = load;
    if (last->comesBefore(load)) last = load;
  }
  unsigned passed = 0;
  for (const Value* between : LinkedRange(first, last)) {
    if (hasSideEffects(between) || ++passed > maxInstructionsBetween) return nullptr;
  }
  return first == last ? nullptr : last;
}

/// Whether each byte lies `direction` after the one before it in memory.
bool followEachOther(std::span<const ByteOrigin> bytes, int64_t direction) {
  for (size_t i = 1; i < bytes.size(); ++i) {
    std::optional<int64_t> distance = constantDistance(bytes[i - 1].source->operand(0), bytes[i].source->operand(0));
    if (!distance || *distance + bytes[i].index - bytes[i - 1].index != direction) return false;
  }
  return true;
}

Value* asOneLoad(std::span<const ByteOrigin> bytes) {
  Value* last = lastOfLoads(bytes);
  bool isSwapped = last && followEachOther(bytes, -1);
  if (!last || (!isSwapped && !followEachOther(bytes, 1))) return nullptr;
  const ByteOrigin& lowest = isSwapped ? bytes.back() : bytes.front();
  Builder builder(last);
  Value* address =
      lowest.index == 0 ? lowest.source->operand(0) : builder.offset(lowest.source->operand(0), lowest.index);
  Value* load = builder.load(integerType(8 * bytes.size()), address);
  return isSwapped ? emitByteSwap(builder, load) : load;
}

/// For a value that was taken apart and put together again.
Value* asSameOrder(std::span<const ByteOrigin> bytes, const Value* root) {
  Value* source = bytes[0].source;
  for (int64_t i = 0; i < std::ssize(bytes); ++i) {
    if (bytes[i] != ByteOrigin{source, i}) return nullptr;
  }
  return source != root && source->type.bytes() == bytes.size() ? source : nullptr;
}

Value* asSwap(std::span<const ByteOrigin> bytes, Builder& builder) {
  Value* source = bytes[0].source;
  if (bytes.size() < i32.bytes() || source->type.bytes() != bytes.size()) return nullptr;
  for (int64_t i = 0; i < std::ssize(bytes); ++i) {
    if (bytes[i] != ByteOrigin{source, std::ssize(bytes) - 1 - i}) return nullptr;
  }
  return emitByteSwap(builder, source);
}

bool mayJoinBytes(const Value* instruction) {
  if (!instruction->is(Op::Or) && !instruction->is(Op::Add) && !instruction->is(Op::Xor)) return false;
  auto movesBytes = [](const Use& use) {
    return isShift(use.value->op) && use.value->operand(1)->isConstant() && use.value->operand(1)->bits() % 8 == 0;
  };
  return instruction->type.isScalarInteger() && instruction->type != i1 &&
         (instruction->is(Op::Or) || std::ranges::any_of(instruction->operandUses(), movesBytes));
}

bool merge(Value* root, Context& context) {
  std::vector<ByteOrigin> bytes = byteOriginsOf(root);
  while (!bytes.empty() && !bytes.back().source) bytes.pop_back();
  if (bytes.size() < 2 || !std::has_single_bit(bytes.size()) || !std::ranges::all_of(bytes, &ByteOrigin::source)) {
    return false;
  }
  Builder builder(root);
  Value* load = asOneLoad(bytes);
  Value* whole = load ? load : asSwap(bytes, builder);
  if (!whole) whole = asSameOrder(bytes, root);
  if (!whole) return false;
  root->replaceAllUsesWith(builder.resize(whole, root->type, false));
  eraseIfDead(root);
  context.count(load ? "merge-load.load" : "merge-load.swap");
  return true;
}

}  // namespace

bool mergeLoads(Function& function, Context& context) {
  if (!mergesBytes(context.target)) return false;
  std::vector<Value*> roots;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (mayJoinBytes(instruction)) roots.push_back(instruction);
    }
  }
  bool changed = false;
  // Last first, so that a whole expression is tried before its parts.
  for (size_t i = roots.size(); i-- > 0;) changed |= !roots[i]->isErased() && merge(roots[i], context);
  return changed;
}

}  // namespace midend
