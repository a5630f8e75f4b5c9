#include "midend/loop/strength_reduce.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/evolution.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/loop_form.h"
#include "midend/loop/trips.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr int64_t maxScale = 8;
/// How far apart the accesses of a stream may be. Without a scaled index, targets have short offsets too.
constexpr uint64_t nearOffset = 1000;
constexpr uint64_t farOffset = 1 << 24;
/// What fits 12 bits with a sign, and keeps a pointer aligned.
constexpr int64_t largestSignedOffset = 2032;
/// Registers left for everything but the streams.
constexpr unsigned reservedRegisters = 5;

struct Member {
  Value* access;
  int64_t offset;  ///< From the stream's leader.
};

/// Accesses that move together.
struct Stream {
  Value* leader;  ///< One member's pointer.
  Linear step;
  bool alwaysRuns;
  std::vector<Member> members;
};

bool isAccess(const Value* instruction) {
  return instruction->is(Op::Load) || instruction->is(Op::Store) || instruction->is(Op::LoadInterleaved) ||
         instruction->is(Op::StoreInterleaved);
}

class StrengthReducer {
 public:
  StrengthReducer(Loop& loop, const Ranges& ranges, Context& context)
      : loop_(loop), context_(context), counted_(asCounted(loop)), builder_(loop.preheader()->terminator()) {
    builder_.location = loop.location();
    counterIsExact_ = counted_ && counted_->cannotWrap(&ranges);
  }

  bool run(SsaRepair& repair) {
    findStreams();
    if (streams_.empty() && !canReplaceTest()) return false;
    for (const Stream& stream : streams_) {
      if (int64_t scale = scaleOf(stream)) {
        indexByCounter(stream, scale);
      } else {
        givePointer(stream);
      }
    }
    for (Value* pointer : replaced_) eraseIfDead(pointer);
    if (wide_ && wide_ != counted_->counter) {
      replaceCounterByWide();
    } else if (!wide_ && canReplaceTest()) {
      replaceTestAndRotate(repair);
    }
    return true;
  }

 private:
  void findStreams() {
    for (const Block* block : loop_.blocks) {
      bool alwaysRuns = loop_.alwaysRuns(block);
      for (Value* access : block->instructions()) {
        if (isAccess(access) && loop_.defines(access->operand(0))) addToStream(access, alwaysRuns);
      }
    }
    isCounterShared_ = counted_ && (streams_.size() > 1 || loop_.isUsedOutside(counted_->counter));
    // An address that is skipped in some iterations may wrap round in those, unless it is just the counter.
    std::erase_if(streams_, [&](const Stream& stream) {
      return !stream.alwaysRuns && !(counterIsExact_ && isIndexedByCounterAlone(stream.leader) && scaleOf(stream) != 0);
    });
  }

  bool canReach(const Stream& stream, int64_t offset) const {
    const TargetFacts& target = context_.target;
    if (target.hasIndex) return magnitude(offset) <= (target.hasIndexWithOffset ? farOffset : nearOffset);
    return std::ranges::all_of(stream.members, [&](const Member& member) {
      return magnitude(wrappingAdd(offset, -member.offset)) <= 2 * largestSignedOffset;
    });
  }

  /// The subscript of an access that the first iteration skips may have wrapped there, and be no place to start from.
  static void makeLastTheLeader(Stream& stream) {
    Member last = stream.members.back();
    for (Member& member : stream.members) member.offset -= last.offset;
    stream.leader = last.access->operand(0);
    stream.alwaysRuns = true;
  }

  void addToStream(Value* access, bool alwaysRuns) {
    Value* pointer = access->operand(0);
    for (Stream& stream : streams_) {
      std::optional<int64_t> distance = constantDistance(stream.leader, pointer);
      if (!distance || !canReach(stream, *distance)) continue;
      stream.members.push_back({access, *distance});
      if (alwaysRuns && !stream.alwaysRuns) makeLastTheLeader(stream);
      return;
    }
    if (streams_.size() + reservedRegisters >= context_.target.integerRegisters) return;
    if (Value* base = stripOffsets(pointer).base; base->is(Op::Phi)) return alwaysRuns ? notePacer(base) : void();
    std::optional<Linear> step = Evolution(loop_).byteStepOf(pointer);
    if (step && !step->isZero()) streams_.push_back({pointer, *step, alwaysRuns, {{access, 0}}});
  }

  /// The program's own pointer can end the loop as well as a new one.
  void notePacer(Value* phi) {
    std::optional<Induction> induction = counted_ ? asInduction(phi, loop_) : std::nullopt;
    if (int64_t bytes = induction ? bytesPerUnit(induction->step) : 0) pacer_ = {phi, induction->start, bytes};
  }

  /// How far a pointer with this step moves for each 1 that the counter gains, or 0 if that is no whole number.
  int64_t bytesPerUnit(const Linear& step) const {
    if (!counted_ || !step.isConstant() || step.constant() == INT64_MIN) return 0;
    return step.constant() % counted_->step == 0 ? step.constant() / counted_->step : 0;
  }

  /// The constant that a subscript adds to the counter, if it is no more than that.
  std::optional<int64_t> offsetFromCounter(Value* index) const {
    Linear sum = Linear::of(index);
    bool isCounter =
        sum.terms().size() == 1 && sum.factorOf(counted_->counter) == 1 && magnitude(sum.constant()) < farOffset;
    return isCounter ? std::optional(sum.constant()) : std::nullopt;
  }

  bool isIndexedByCounterAlone(const Value* pointer) const {
    if (!counted_ || !pointer->is(Op::Address) || loop_.defines(pointer->operand(0))) return false;
    for (unsigned i = 0; i < pointer->indexCount(); ++i) {
      if (loop_.defines(pointer->index(i)) && !offsetFromCounter(pointer->index(i))) return false;
    }
    return !isUnsigned(counted_->predicate) || counted_->counter->type == i64;
  }

  /// What the counter must be multiplied by to serve as the stream's index, or 0 if it should not.
  int64_t scaleOf(const Stream& stream) const {
    int64_t scale = context_.target.hasIndex ? bytesPerUnit(stream.step) : 0;
    if (!context_.target.hasIndexWithOffset && !prefersPlainIndex(stream, scale)) return 0;
    return scale > 0 && scale <= maxScale && std::has_single_bit(magnitude(scale)) ? scale : 0;
  }

  /// A pointer's step is free only beside an access in the latch. Elsewhere an index that is stepped anyway is cheaper.
  bool prefersPlainIndex(const Stream& stream, int64_t scale) const {
    auto suits = [&](const Member& member) {
      const Value* access = member.access;
      return member.offset == 0 && access->block != loop_.latch() && isPlainAccess(access) &&
             accessType(access).bytes() == scale;
    };
    return isCounterShared_ && std::ranges::all_of(stream.members, suits);
  }

  /// The address that the stream would have if the counter were 0.
  Value* originOf(const Stream& stream, int64_t scale) {
    const Value* leader = stream.leader;
    if (!isIndexedByCounterAlone(leader)) {
      return builder_.address(emitFirstValue(builder_, stream.leader, loop_), counted_->start, -scale);
    }
    std::vector<Value*> operands{leader->operand(0)};
    for (unsigned i = 0; i < leader->indexCount(); ++i) {
      Value* index = leader->index(i);
      operands.push_back(loop_.defines(index) ? builder_.constant(index->type, *offsetFromCounter(index)) : index);
    }
    return builder_.insert(builder_.function().createCopy(*leader, operands));
  }

  Value* makeWideCounter() {
    if (counted_->counter->type == i64) return counted_->counter;
    Value* start = emitResize(builder_, counted_->start, i64, true);
    return addInduction(loop_, start, builder_.constant(i64, counted_->step));
  }

  void indexByCounter(const Stream& stream, int64_t scale) {
    if (!wide_) wide_ = makeWideCounter();
    Value* origin = originOf(stream, scale);
    for (auto [access, offset] : stream.members) {
      redirect(access, Builder(access).address(origin, wide_, scale, offset));
    }
    context_.count("strength-reduce.index");
  }

  void givePointer(const Stream& stream) {
    // Offsets that are not negative suit every target, as far as they reach.
    auto [lowest, highest] = std::ranges::minmax(stream.members, {}, &Member::offset);
    int64_t origin = lowest.offset;
    if (!context_.target.hasIndex) origin = std::max(origin, highest.offset - largestSignedOffset);
    Value* start = builder_.offset(emitFirstValue(builder_, stream.leader, loop_), origin);
    Value* pointer = addInduction(loop_, start, emitLinear(builder_, stream.step));
    for (auto [access, offset] : stream.members) redirect(access, Builder(access).offset(pointer, offset - origin));
    if (int64_t bytes = bytesPerUnit(stream.step)) pacer_ = {pointer, start, bytes};
    context_.count("strength-reduce.pointer");
  }

  void redirect(Value* access, Value* pointer) {
    replaced_.push_back(access->operand(0));
    access->setOperand(0, pointer);
  }

  void replaceCounterByWide() {
    Value* counter = counted_->counter;
    counter->replaceWith(Builder(loop_.header->firstNonPhi()).convert(Op::Trunc, wide_, i32));
    eraseIfDead(counted_->next);
    context_.count("strength-reduce.widen");
  }

  /// Whether the test fails just when the counter equals the bound.
  bool endsAtBound() const {
    return counted_->predicate == Predicate::Ne || (magnitude(counted_->step) == 1 && !counted_->isInclusive());
  }

  bool canReplaceTest() const {
    if (!pacer_.pointer || !counted_->next->hasOneUse() || counted_->loop->header->firstNonPhi() != counted_->test) {
      return false;
    }
    for (const Use* use : counted_->counter->uses()) {
      if (use->user != counted_->next && use->user != counted_->test) return false;
    }
    bool isNarrow = counted_->counter->type == i32;
    // A 64-bit distance times the stride could wrap, unless the pointer really goes all the way.
    if (!isNarrow) return endsAtBound() && loop_.exitsOnlyFromHeader() && !loop_.hasBarrier();
    return (endsAtBound() || counterIsExact_) && magnitude(pacer_.bytesPerUnit) < farOffset;
  }

  void replaceTestAndRotate(SsaRepair& repair) {
    // The first test has passed wherever this matters, so the distance to the bound is not negative.
    bool rises = counted_->step > 0;
    Value* distance = emitBinary(builder_, Op::Sub, rises ? counted_->bound : counted_->start,
                                 rises ? counted_->start : counted_->bound);
    int64_t bytes = rises ? pacer_.bytesPerUnit : -pacer_.bytesPerUnit;
    Value* end = builder_.address(pacer_.start, emitResize(builder_, distance, i64, false), bytes);
    Predicate predicate = counted_->isInclusive() ? Predicate::Le : Predicate::Lt;
    if (bytes < 0) predicate = swapped(predicate);
    if (endsAtBound()) predicate = Predicate::Ne;
    rotateLoop(loop_, repair);
    Value* branch = loop_.header->terminator();
    bool staysIfTrue = branch->successor(0) == counted_->body;
    branch->setOperand(0, Builder(branch).compare(staysIfTrue ? predicate : inverted(predicate), pacer_.pointer, end));
    context_.count("strength-reduce.test");
  }

  /// A pointer that can stand in for the counter in the loop's test.
  struct Pacer {
    Value* pointer = nullptr;
    Value* start = nullptr;
    int64_t bytesPerUnit = 0;
  };

  Loop& loop_;
  Context& context_;
  std::optional<CountedLoop> counted_;
  bool counterIsExact_;
  bool isCounterShared_ = false;
  Builder builder_;
  std::vector<Stream> streams_;
  std::vector<Value*> replaced_;
  Value* wide_ = nullptr;
  Pacer pacer_;
};

}  // namespace

bool reduceStrength(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  const Ranges& ranges = analyses.ranges();
  SsaRepair repair(function);
  bool changed = false;
  for (Loop* loop : analyses.loops.innerFirst()) {
    if (loop->isInnermost() && isPrepared(*loop)) changed |= StrengthReducer(*loop, ranges, context).run(repair);
  }
  repair.finish();
  return changed;
}

}  // namespace midend
