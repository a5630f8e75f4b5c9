#include "midend/lower/widen_phi.h"

#include <algorithm>

#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxPhis = 8;
constexpr unsigned maxPhiOperands = 16;

bool extendsForFree(const Value* value, Op extension) {
  return value->isConstant() || value->is(Op::Load) ||
         (extension == Op::ZExt && value->type == i32 && isIntegerBinary(value->op));
}

/// The phis that feed the extension, or none if some source would cost as much to extend as it does.
std::vector<Value*> findWeb(const Value* extension, const Loops& loops) {
  std::vector<Value*> web{extension->operand(0)};
  for (size_t i = 0; i < web.size(); ++i) {
    if (web.size() > maxPhis || web[i]->operandCount() > maxPhiOperands) return {};
    for (const Use& use : web[i]->operandUses()) {
      bool isColder = loops.depth(use.block()) < loops.depth(extension->block);
      if (isColder || std::ranges::count(web, use.value) > 0 || extendsForFree(use.value, extension->op)) continue;
      if (!use.value->is(Op::Phi)) return {};
      web.push_back(use.value);
    }
  }
  return web;
}

Value* extendSource(const Use& use, Op extension, Type to) {
  bool isBesideSource = use.value->block && extendsForFree(use.value, extension);
  Builder builder(isBesideSource ? positionAfter(use.value) : use.block()->terminator());
  return emitResize(builder, use.value, to, extension == Op::SExt);
}

void widen(std::span<Value* const> web, Op extension, Type to) {
  std::vector<Value*> wide;
  for (Value* phi : web) wide.push_back(Builder(phi->block).phi(to));
  for (size_t i = 0; i < web.size(); ++i) {
    for (const Use& use : web[i]->operandUses()) {
      auto member = std::ranges::find(web, use.value);
      wide[i]->addIncoming(member != web.end() ? wide[member - web.begin()] : extendSource(use, extension, to),
                           use.block());
    }
  }
  for (size_t i = 0; i < web.size(); ++i) {
    for (const Use* use : web[i]->uses()) {
      if (use->user->is(extension) && use->user->type == to) use->user->replaceWith(wide[i]);
    }
    web[i]->replaceWith(Builder(positionAfter(wide[i])).convert(Op::Trunc, wide[i], web[i]->type));
  }
}

}  // namespace

bool widenPhis(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  bool widensWords = !context.target.hasNarrowIndex && !context.target.keepsWordsSignExtended;
  std::vector<const Value*> extensions;
  for (const Block* block : function.blocks()) {
    if (!loops.loopOf(block)) continue;
    for (const Value* instruction : block->instructions()) {
      Type from = isExtension(instruction->op) ? instruction->operand(0)->type : voidType;
      if (from == i8 || from == i16 || (from == i32 && widensWords)) extensions.push_back(instruction);
    }
  }
  bool changed = false;
  for (const Value* extension : extensions) {
    if (extension->isErased() || !extension->operand(0)->is(Op::Phi)) continue;
    std::vector<Value*> web = findWeb(extension, loops);
    if (web.empty()) continue;
    widen(web, extension->op, extension->type);
    context.count("widen-phi.phi", web.size());
    changed = true;
  }
  return changed;
}

}  // namespace midend
