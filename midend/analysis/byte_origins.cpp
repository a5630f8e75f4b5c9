#include "midend/analysis/byte_origins.h"

#include <algorithm>
#include <optional>

#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

using Bytes = std::vector<ByteOrigin>;

constexpr unsigned maxVisited = 64;

Bytes trace(Value* value, unsigned& budget);

std::optional<Bytes> traceShift(Value* shift, unsigned& budget) {
  const Value* count = shift->operand(1);
  if (!count->isConstant() || asUnsigned(count->type, count->bits()) >= shift->type.bits() || count->bits() % 8 != 0) {
    return std::nullopt;
  }
  Bytes bytes = trace(shift->operand(0), budget);
  int64_t places = count->bits() / 8;
  if (shift->is(Op::Shl)) {
    bytes.insert(bytes.begin(), places, {});
  } else {
    bytes.erase(bytes.begin(), bytes.begin() + places);
  }
  // The copies of the sign are bytes of the shift itself.
  while (shift->is(Op::AShr) && bytes.size() < shift->type.bytes()) bytes.push_back({shift, std::ssize(bytes)});
  bytes.resize(shift->type.bytes());
  return bytes;
}

std::optional<Bytes> traceMask(const Value* masking, unsigned& budget) {
  if (!masking->operand(1)->isConstant()) return std::nullopt;
  Bytes bytes = trace(masking->operand(0), budget);
  for (size_t i = 0; i < bytes.size(); ++i) {
    auto mask = static_cast<uint8_t>(masking->operand(1)->bits() >> 8 * i);
    if (mask == 0) bytes[i] = {};
    if (mask != UINT8_MAX && bytes[i].source) return std::nullopt;
  }
  return bytes;
}

std::optional<Bytes> traceUnion(const Value* instruction, unsigned& budget) {
  Bytes bytes = trace(instruction->operand(0), budget);
  Bytes others = trace(instruction->operand(1), budget);
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i].source && others[i].source) return std::nullopt;
    if (others[i].source) bytes[i] = others[i];
  }
  return bytes;
}

std::optional<Bytes> traceInstruction(Value* value, unsigned& budget) {
  if (isShift(value->op)) return traceShift(value, budget);
  if (value->is(Op::And)) return traceMask(value, budget);
  if (value->is(Op::Or) || value->is(Op::Add) || value->is(Op::Xor)) return traceUnion(value, budget);
  bool movesBytes = value->is(Op::ZExt) || value->is(Op::Trunc) || value->is(Op::ByteSwap);
  if (!movesBytes || value->operand(0)->type == i1) return std::nullopt;
  Bytes bytes = trace(value->operand(0), budget);
  if (value->is(Op::ByteSwap)) std::ranges::reverse(bytes);
  bytes.resize(value->type.bytes());
  return bytes;
}

Bytes trace(Value* value, unsigned& budget) {
  if (budget > 0) {
    if (std::optional<Bytes> traced = traceInstruction(value, --budget)) return *traced;
  }
  Bytes own;
  for (unsigned index = 0; index < value->type.bytes(); ++index) own.push_back({value, index});
  return own;
}

}  // namespace

std::vector<ByteOrigin> byteOriginsOf(Value* value) {
  unsigned budget = maxVisited;
  return trace(value, budget);
}

bool mergesBytes(const TargetFacts& target) {
  // A target with vectors takes accesses of any alignment.
  return target.vectorBytes != 0;
}

}  // namespace midend
