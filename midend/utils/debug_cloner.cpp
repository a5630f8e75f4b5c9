#include "midend/utils/debug_cloner.h"

#include "midend/ir/debug_values.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

/// Code that is inlined deeper has no debug points, so that a long chain of calls costs no more than a short one.
constexpr unsigned maxInliningDepth = 32;

unsigned depthOf(const DebugRecords& records, uint32_t inlining) {
  unsigned depth = 0;
  for (; inlining != 0; inlining = records.inlinings[inlining].parent) ++depth;
  return depth;
}

}  // namespace

void DebugCloner::adopt(const Function& source, const Value* call, Cloner& cloner) {
  source_ = source.debug.get();
  if (source_ == nullptr) return;
  DebugValues& debug = *destination_.debug;
  inlinings_[0] = 0;
  if (call != nullptr) {
    atCall_ = call->location.point != 0 ? debug.points[call->location.point] : DebugPoint{debug.scope, 0, false};
    support::Location place = call->location;
    place.point = 0;
    inlinings_[0] = static_cast<uint32_t>(debug.inlinings.size());
    debug.inlinings.push_back({atCall_.inlining, atCall_.scope, place});
  }
  for (uint32_t part = 0; part < source_->parts.size(); ++part) {
    if (source_->parts[part].home) importPart(part, cloner);
  }
}

void DebugCloner::noteMapped(const Value* original, const Cloner& cloner) {
  bool isOwn = original->block != nullptr && &original->block->function == &destination_;
  if (isOwn && !cloner.runsBeforeOriginal) region_ = destination_.debug->noteDuplicated(original, region_);
  if (original->is(Op::Phi)) latestOriginal_ = 0;
}

void DebugCloner::giveOwnPoint(const Value* original, Value* copy, Cloner& cloner) {
  bool isOwn = &original->block->function == &destination_;
  if (isOwn) destination_.debug->noteCopy(original, copy);
  uint32_t point = original->location.point;
  if (point == 0 || (!isOwn && source_ == nullptr)) {
    copy->location.point = 0;
    return;
  }
  if (point != latestOriginal_) latestCopy_ = copyPoint(original, cloner);
  latestOriginal_ = point;
  copy->location.point = latestCopy_;
}

uint32_t DebugCloner::copyPoint(const Value* original, Cloner& cloner) {
  const DebugValues& from = *original->block->function.debug;
  DebugPoint point = from.points[original->location.point];
  for (DebugBinding& binding : point.bindings) binding.value = translate(from.resolve(binding.value, original), cloner);
  if (&from != source_) return destination_.debug->add(std::move(point));

  std::optional<uint32_t> inlining = importInlining(point.inlining);
  if (!inlining) return 0;
  std::vector<DebugBinding> bindings = atCall_.bindings;
  for (const DebugBinding& binding : point.bindings) {
    if (std::optional<uint32_t> part = importPart(binding.part, cloner)) bindings.push_back({*part, binding.value});
  }
  if (bindings.size() > DebugPoint::maxBindings) {
    bindings.erase(bindings.begin(), bindings.end() - DebugPoint::maxBindings);
  }
  return destination_.debug->add({point.scope, *inlining, point.isStop && atCall_.isStop, std::move(bindings)});
}

DebugValue DebugCloner::translate(DebugValue value, Cloner& cloner) const {
  if (value.kind != DebugValue::Kind::Ssa) return value;
  if (cloner.has(value.value)) return DebugValue::of(cloner[value.value], value.addend);
  return source_ == nullptr ? value : DebugValue();
}

std::optional<uint32_t> DebugCloner::importInlining(uint32_t inlining) {
  if (auto known = inlinings_.find(inlining); known != inlinings_.end()) return known->second;
  DebugValues& debug = *destination_.debug;
  if (depthOf(*source_, inlining) + depthOf(debug, inlinings_[0]) > maxInliningDepth) return {};
  Inlining copy = source_->inlinings[inlining];
  copy.parent = importInlining(copy.parent).value_or(0);
  debug.inlinings.push_back(copy);
  return inlinings_[inlining] = static_cast<uint32_t>(debug.inlinings.size() - 1);
}

std::optional<uint32_t> DebugCloner::importPart(uint32_t part, Cloner& cloner) {
  if (auto known = parts_.find(part); known != parts_.end()) return known->second;
  DebugPart copy = source_->parts[part];
  std::optional<uint32_t> inlining = importInlining(copy.inlining);
  if (!inlining) return {};
  copy.inlining = *inlining;
  copy.home = translate(source_->resolve(copy.home, nullptr), cloner);
  destination_.debug->parts.push_back(copy);
  return parts_[part] = static_cast<uint32_t>(destination_.debug->parts.size() - 1);
}

}  // namespace midend
