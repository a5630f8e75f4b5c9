#pragma once

#include "midend/analysis/induction.h"
#include "midend/ir/builder.h"

namespace midend {

/// A loop's only way out, in any form from which its iterations can be counted beforehand: the loop goes on while
/// `induction + offset PREDICATE bound`.
struct ExitTest {
  ir::Value* branch;
  ir::Block* exit;
  Induction induction;
  int64_t offset;
  ir::Predicate predicate;
  ir::Value* bound;
};

/// `isUniform`, by value id, names values in the loop that are to count as unchanging all the same.
std::optional<ExitTest> findExitTest(const Loop& loop, const std::vector<bool>* isUniform = nullptr);

/// How many times the test passes, as an i64.
ir::Value* emitPasses(ir::Builder& builder, Loop& loop, const ExitTest& test);

}  // namespace midend
