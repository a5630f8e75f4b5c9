#include "midend/vector/vector_loop.h"

#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/utils/emit.h"
#include "midend/vector/checks.h"
#include "midend/vector/widen.h"

namespace midend {
namespace {

using namespace ir;

class VectorLoopBuilder {
 public:
  explicit VectorLoopBuilder(const Plan& plan)
      : plan_(plan), latch_(plan.loop().latch()), prologue_(plan.loop()), builder_(prologue_.builder) {}

  void run() {
    Value* trips = emitTrips(builder_, plan_.counted);
    // Run-time checks cost more than a few scalar iterations do.
    bool isTestedFirst = !trips->isConstant() && (!plan_.overlapChecks.empty() || plan_.laneBits < 32);
    Block* bypass = isTestedFirst ? builder_.block() : nullptr;
    Block* join = bypass ? skipIfShort(trips) : nullptr;
    std::vector<Value*> starts;
    for (const Value* phi : plan_.loop().header->phis()) starts.push_back(prologue_.startOf(phi));
    // A failed check leaves every iteration to the scalar loop.
    if (Value* passes = emitChecks(builder_, plan_, trips)) {
      trips = builder_.select(passes, trips, builder_.constant(trips->type, 0));
    }
    if (plan_.isSearch) {
      buildSearch(trips);
    } else {
      buildLoops(trips);
      if (hasNarrowerLoop()) buildNarrowerLoop(trips);
    }
    if (join) rejoin(join, bypass, starts);
    prologue_.close();
    plan_.loop().header->terminator()->isShortLoop = true;
  }

 private:
  /// A new phi, and what it gains in each iteration.
  struct Stepping {
    Value* phi;
    Value* step;
  };

  /// Branches to the block that it returns unless the loop can fill a vector.
  Block* skipIfShort(Value* trips) {
    Block* vectors = builder_.function().createBlock();
    Block* join = builder_.function().createBlock();
    Value* fewest = builder_.constant(trips->type, hasNarrowerLoop() ? plan_.lanes / 2 : plan_.lanes);
    builder_.branch(builder_.compare(Predicate::UGe, trips, fewest), vectors, join);
    builder_.moveToEnd(vectors);
    return join;
  }

  void rejoin(Block* join, Block* bypass, std::span<Value* const> starts) {
    size_t position = 0;
    for (Value* phi : plan_.loop().header->phis()) {
      Value* start = Builder(join).phi(phi->type);
      start->addIncoming(starts[position++], bypass);
      start->addIncoming(prologue_.startOf(phi), builder_.block());
      prologue_.setStart(phi, start);
    }
    builder_.jump(join);
    builder_.moveToEnd(join);
  }

  /// Whether so many iterations may be left over that half a register is worth a loop of its own.
  bool hasNarrowerLoop() const { return plan_.lanes >= 32 && !plan_.isSearch; }

  void buildNarrowerLoop(Value* trips) {
    Value* rest = emitBinaryWith(builder_, Op::And, trips, plan_.lanes - 1);
    if (plan_.mayRepeatIterations) {
      rest = builder_.select(builder_.compare(Predicate::Eq, rest, trips), rest, builder_.constant(rest->type, 0));
    }
    plan_.lanes /= 2;
    plan_.parts = 1;
    plan_.mayRepeatIterations = false;
    buildLoops(rest);
  }

  /// Skips whole parts until one has an iteration that leaves. The scalar loop then finds it.
  void buildSearch(Value* trips) {
    Value* zero = builder_.constant(trips->type, 0);
    NewLoop loop(builder_,
                 {zero, Predicate::Ne, emitBinaryWith(builder_, Op::And, trips, -int64_t{plan_.lanes}), plan_.lanes});
    loop.header->terminator()->isShortLoop = true;
    BodyWidener body(plan_, 1, builder_);
    startInductionsAt(loop.counter, body);
    body.run();
    builder_.location = plan_.loop().location();
    Vectors masks = body.maskOfExits();
    for (Value* mask : std::span(masks).subspan(1)) masks[0] = builder_.binary(Op::Or, masks[0], mask);
    Value* leaves =
        builder_.compare(Predicate::Ne, builder_.make(Op::AnyLane, i64, {masks[0]}), builder_.constant(i64, 0));
    Block* latch = builder_.function().createBlock();
    builder_.branch(leaves, loop.exit, latch);
    builder_.moveToEnd(latch);
    loop.close(builder_);
    resumeAfter(loop.counter, {});
  }

  /// Gives the inductions the values that they have so many iterations after the point that has been reached.
  void startInductionsAt(Value* offset, BodyWidener& body) {
    for (Induction induction : plan_.inductions) {
      induction.start = prologue_.startOf(induction.phi);
      Value* first = emitValueAfter(builder_, induction, offset);
      body.setFirstLane(induction.phi, first);
      if (!plan_.needsVector[induction.phi->id]) continue;
      body.setVectors(induction.phi, followingLanes(induction, lanesFrom(induction, first), 1));
    }
  }

  void buildLoops(Value* trips) {
    gathered_.clear();
    for (const Reduction& reduction : plan_.reductions) gathered_.push_back(identity(reduction));

    int64_t round = int64_t{plan_.lanes} * plan_.parts;
    buildLoop(emitBinaryWith(builder_, Op::And, trips, -round), plan_.parts);
    if (plan_.mayRepeatIterations) {
      buildOverlappingTail(trips, emitBinaryWith(builder_, Op::And, trips, round - 1));
    } else if (plan_.parts > 1) {
      buildLoop(emitBinaryWith(builder_, Op::And, trips, round - plan_.lanes), 1);
    }

    for (size_t i = 0; i < gathered_.size(); ++i) {
      auto [phi, op] = plan_.reductions[i];
      Value* total = builder_.make(Op::Reduce, phi->type, {gathered_[i]});
      total->reduction = op;
      prologue_.setStart(phi, emitBinary(builder_, op, prologue_.startOf(phi), total));
    }
  }

  Value* identity(const Reduction& reduction) {
    return builder_.constant(plan_.vectorOf(reduction.phi->type), identityOf(reduction.op, reduction.phi->type));
  }

  Value* stepTimes(const Induction& induction, int64_t count) {
    return emitBinaryWith(builder_, Op::Mul, emitLinear(builder_, induction.step), count);
  }

  Value* splat(Value* scalar) { return emitSplat(builder_, plan_.vectorOf(scalar->type), scalar); }

  /// The induction's values in one register's worth of iterations, from one where it is `first`.
  Value* lanesFrom(const Induction& induction, Value* first) {
    Value* start = splat(first);
    Value* iota = builder_.make(Op::Iota, start->type, {});
    if (induction.step.isConstant() && induction.step.constant() == -1) return builder_.binary(Op::Sub, start, iota);
    return emitBinary(builder_, Op::Add, start, emitBinary(builder_, Op::Mul, iota, splat(stepTimes(induction, 1))));
  }

  /// That register, and those that follow it in so many parts.
  Vectors followingLanes(const Induction& induction, Value* first, unsigned parts) {
    Vectors lanes{first};
    while (lanes.size() < size_t{parts} * plan_.registersFor(first->type.bits())) {
      lanes.push_back(builder_.binary(Op::Add, lanes.back(), splat(stepTimes(induction, first->type.lanes))));
    }
    return lanes;
  }

  /// Does `trips` iterations, a multiple of lanes * parts.
  void buildLoop(Value* trips, unsigned parts) {
    if (trips->isConstant(0)) return;
    const CountedLoop& counted = plan_.counted;
    int64_t round = int64_t{plan_.lanes} * parts;
    builder_.location = plan_.loop().location();
    Value* start = prologue_.startOf(counted.counter);
    Value* end = emitScaledAdd(builder_, start, trips, counted.step);
    std::vector<Value*> laneStarts;
    for (const Induction& induction : plan_.inductions) {
      bool needsLanes = plan_.needsVector[induction.phi->id];
      laneStarts.push_back(needsLanes ? lanesFrom(induction, prologue_.startOf(induction.phi)) : nullptr);
    }

    NewLoop loop(builder_, {start, Predicate::Ne, end, counted.step * round});
    loop.header->terminator()->isShortLoop = parts < plan_.parts;
    BodyWidener body(plan_, parts, builder_);
    std::vector<Stepping> steppings;
    for (size_t i = 0; i < plan_.inductions.size(); ++i) {
      startInduction(plan_.inductions[i], laneStarts[i], parts, loop, body, steppings);
    }
    std::vector<Vectors> accumulators = startReductions(parts, loop, body);
    body.run();
    for (Value* sum : plan_.orderedSums) addInOrder(sum, loop, body);
    builder_.location = plan_.loop().location();
    for (auto [phi, step] : steppings) {
      phi->addIncoming(phi->type == ptr ? builder_.offset(phi, step->bits()) : builder_.binary(Op::Add, phi, step),
                       builder_.block());
    }
    for (size_t i = 0; i < accumulators.size(); ++i) {
      Vectors next = body.vectorsOf(plan_.reductions[i].phi->incomingFrom(latch_));
      for (unsigned part = 0; part < next.size(); ++part) {
        accumulators[i][part]->addIncoming(next[part], builder_.block());
      }
    }
    loop.close(builder_);
    resumeAfter(trips, accumulators);
  }

  /// Does the last `rest` of `trips` iterations in whole vectors, of which the last is moved back to end with the loop.
  void buildOverlappingTail(Value* trips, Value* rest) {
    if (rest->isConstant(0)) return;
    Value* lanes = builder_.constant(trips->type, plan_.lanes);
    Value* zero = builder_.constant(trips->type, 0);
    builder_.location = plan_.loop().location();
    rest = builder_.select(builder_.compare(Predicate::UGe, trips, lanes), rest, zero);
    // Offsets count from where the main loop stopped, and the last one may be negative.
    Value* last = builder_.binary(Op::Sub, rest, lanes);
    NewLoop loop(builder_, {zero, Predicate::Lt, rest, plan_.lanes});
    loop.header->terminator()->isShortLoop = true;
    Value* offset = builder_.resize(builder_.binary(Op::SMin, loop.counter, last), i64, true);
    BodyWidener body(plan_, 1, builder_);
    startInductionsAt(offset, body);
    body.run();
    builder_.location = plan_.loop().location();
    loop.close(builder_);
    resumeAfter(rest, {});
  }

  void startInduction(const Induction& induction, Value* laneStart, unsigned parts, const NewLoop& loop,
                      BodyWidener& body, std::vector<Stepping>& steppings) {
    int64_t round = int64_t{plan_.lanes} * parts;
    if (induction.phi == plan_.counted.counter) {
      body.setFirstLane(induction.phi, loop.counter);
    } else {
      steppings.push_back({loop.addPhi(prologue_.startOf(induction.phi)), stepTimes(induction, round)});
      body.setFirstLane(induction.phi, steppings.back().phi);
    }
    if (!laneStart) return;
    steppings.push_back({loop.addPhi(laneStart), splat(stepTimes(induction, round))});
    body.setVectors(induction.phi, followingLanes(induction, steppings.back().phi, parts));
  }

  std::vector<Vectors> startReductions(unsigned parts, const NewLoop& loop, BodyWidener& body) {
    std::vector<Vectors> accumulators;
    for (size_t i = 0; i < gathered_.size(); ++i) {
      Vectors& phis = accumulators.emplace_back(1, loop.addPhi(gathered_[i]));
      size_t registers = size_t{parts} * plan_.registersFor(gathered_[i]->type.bits());
      while (phis.size() < registers) phis.push_back(loop.addPhi(identity(plan_.reductions[i])));
      body.setVectors(plan_.reductions[i].phi, phis);
    }
    return accumulators;
  }

  void addInOrder(Value* sum, const NewLoop& loop, BodyWidener& body) {
    Value* phi = loop.addPhi(prologue_.startOf(sum));
    Value* total = phi;
    for (Value* terms : body.vectorsOf(plan_.termOf(sum))) {
      for (unsigned lane = 0; lane < terms->type.lanes; ++lane) {
        total = builder_.binary(plan_.stepOf(sum)->op, total, builder_.make(Op::Extract, sum->type, {terms}, lane));
      }
    }
    phi->addIncoming(total, builder_.block());
    prologue_.setStart(sum, phi);
  }

  void resumeAfter(Value* trips, std::span<const Vectors> accumulators) {
    for (Induction induction : plan_.inductions) {
      induction.start = prologue_.startOf(induction.phi);
      prologue_.setStart(induction.phi, emitValueAfter(builder_, induction, trips));
    }
    for (size_t i = 0; i < gathered_.size(); ++i) {
      gathered_[i] = accumulators[i][0];
      for (Value* part : std::span(accumulators[i]).subspan(1)) {
        gathered_[i] = builder_.binary(plan_.reductions[i].op, gathered_[i], part);
      }
    }
  }

  Plan plan_;  ///< A copy, since the last loop may be narrower.
  const Block* latch_;
  Prologue prologue_;
  Builder& builder_;
  Vectors gathered_;  ///< By reduction: the lanes that the vector loops so far have gathered.
};

}  // namespace

void buildVectorLoops(const Plan& plan) {
  VectorLoopBuilder(plan).run();
}

}  // namespace midend
