#include "backend/debug/code_map.h"

#include <algorithm>

#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/module.h"

namespace backend {
namespace {

using Kind = ir::DebugValue::Kind;
using Source = Piece::Source;

constexpr uint64_t wordBytes = 8;

std::span<const Piece> piecesOf(const std::vector<Piece>& pieces, Instance variable) {
  return {std::ranges::lower_bound(pieces, variable, {}, &Piece::variable),
          std::ranges::upper_bound(pieces, variable, {}, &Piece::variable)};
}

}  // namespace

CodeMap::CodeMap(AssemblyWriter& out, const MachineFunction& function)
    : function(function),
      out_(out),
      debug_(*function.debug),
      info_(*function.module.declarations->debug),
      tracker_(function) {
  markHere();
  findHomes();
  moveToScope({0, debug_.scope});
  writeLine(info_.scopes[debug_.scope].location, true);
}

void CodeMap::findHomes() {
  for (uint32_t index = 0; index < debug_.parts.size(); ++index) {
    const ir::DebugPart& part = debug_.parts[index];
    if (!part.home || !info_.hasTruthfulHome(info_.variables[part.variable])) continue;
    if (part.home.kind == Kind::Register) {
      movingHomes_.push_back(index);
    } else if (Piece home = locate(index, part.home, true); home.source != Source::Unavailable) {
      homes.emplace(home.variable, home);
    }
  }
}

/// An instruction without a point counts with the one before it; at the start of a block, with the next.
void CodeMap::enterBlock(const Block* block) {
  tracker_.enterBlock(block);
  place_ = {};
  for (const Instruction* at = block->first(); at != nullptr && place_.point == 0; at = at->next()) {
    place_ = at->location;
  }
  isRowStop_ = false;
  isBeforeFirstPoint_ = block == function.entry();
}

void CodeMap::beforeInstruction(const Instruction& instruction) {
  bool hasPoint = instruction.location.point != 0;
  if (hasPoint) {
    place_ = instruction.location;
    isBeforeFirstPoint_ = false;
  }
  if (place_.point != 0 && place_.line != 0) {
    const ir::DebugPoint& point = debug_.points[place_.point];
    // The prologue keeps the function's own line and scope.
    if (hasPoint || instruction.block() != function.entry() || !isInPrologue_) {
      if (point.inlining != openScopes_.back().inlining) isRowStop_ = false;
      moveToScope({point.inlining, point.scope});
      writeLine(place_, hasPoint && point.isStop);
    }
  }
  if (std::vector<Piece> pieces = currentPieces(); pieces != pieces_) moveVariables(std::move(pieces), markHere());
  isMarkHere_ = false;
}

/// A debugger looks a caller's variables up at the last byte of the call, by when the callee has had the registers.
void CodeMap::afterInstruction(const Instruction& instruction) {
  if (instruction.has(Calls)) {
    tracker_.clobber(instruction);
    if (std::vector<Piece> pieces = currentPieces(); pieces != pieces_) {
      markHere();
      marks.insert(marks.end() - 1, marks.back() + "-1");
      moveVariables(std::move(pieces), marks.size() - 2);
    }
  }
  tracker_.step(instruction);
}

void CodeMap::finish() {
  moveVariables({}, markHere());
  for (Instance scope : openScopes_) scopes[scope].back().end = markHere();
}

void CodeMap::writeLine(support::Location location, bool isStop) {
  bool isSameLine = location.line == row_.line && location.file == row_.file;
  bool endsPrologue = isStop && isInPrologue_ && location.point != 0;
  if (isSameLine && (isRowStop_ || !isStop) && !endsPrologue) return;
  out_ << "\t.loc " << location.file + 1 << ' ' << location.line << ' ' << location.column << " is_stmt "
       << (isStop ? 1 : 0);
  out_ << (endsPrologue ? " prologue_end\n" : "\n");
  row_ = location;
  isRowStop_ = isStop;
  if (endsPrologue) isInPrologue_ = false;
}

size_t CodeMap::markHere() {
  if (!isMarkHere_) {
    marks.push_back(out_.debugLabel(marks.size()));
    out_ << marks.back() << ":\n";
    isMarkHere_ = true;
  }
  return marks.size() - 1;
}

Instance CodeMap::parentOf(Instance scope) const {
  if (uint32_t parent = info_.scopes[scope.index].parent; parent != 0) return {scope.inlining, parent};
  if (scope.inlining == 0) return {0, debug_.scope};
  return {debug_.inlinings[scope.inlining].parent, debug_.inlinings[scope.inlining].scope};
}

void CodeMap::moveToScope(Instance scope) {
  if (!openScopes_.empty() && openScopes_.back() == scope) return;
  std::vector<Instance> chain = {scope};
  while (chain.back() != Instance{0, debug_.scope}) chain.push_back(parentOf(chain.back()));
  std::ranges::reverse(chain);
  auto [left, entered] = std::ranges::mismatch(openScopes_, chain);
  for (; left != openScopes_.end(); ++left) scopes[*left].back().end = markHere();
  for (; entered != chain.end(); ++entered) scopes[*entered].push_back({markHere()});
  openScopes_ = std::move(chain);
}

Piece CodeMap::locate(uint32_t index, const ir::DebugValue& value, bool isIndirect) const {
  const ir::DebugPart& part = debug_.parts[index];
  Piece piece = {{part.inlining, part.variable}, part.offset, part.bytes};
  auto from = [&](Source source, int64_t number) {
    return Piece{piece.variable, piece.offset, piece.bytes, source, number, value.addend, isIndirect};
  };
  if (!isIndirect && part.bytes > wordBytes) return piece;
  if (value.kind == Kind::Constant && !isIndirect) return from(Source::Constant, 0);
  if (value.kind == Kind::Symbol) return from(Source::Symbol, value.number);
  if (value.kind == Kind::Slot) {
    auto placed = debug_.slotOffsets.find(value.number);
    if (placed == debug_.slotOffsets.end()) return piece;
    piece = from(Source::FrameAddress, placed->second);
    uint32_t alignment = function.slots[value.number].alignment;
    if (alignment > FrameLayout::alignment) piece.roundedTo = alignment;
    return piece;
  }
  if (value.kind != Kind::Register) return piece;
  const ValueTracker::Holding* holding = tracker_.find(value.number, isIndirect ? wordBytes : part.bytes);
  if (holding == nullptr) return piece;
  if (!holding->reg) return from(Source::Spilled, holding->offset);
  if (holding->reg.bank() == Bank::Vector && (value.addend != 0 || isIndirect)) return piece;
  return from(Source::Register, function.target.registers.dwarfNumbers[holding->reg.id()]);
}

std::vector<Piece> CodeMap::currentPieces() const {
  std::vector<Piece> pieces;
  for (uint32_t part : movingHomes_) pieces.push_back(locate(part, debug_.parts[part].home, true));
  for (const ir::DebugBinding& binding : debug_.points[place_.point].bindings) {
    // A debugger can stop at the function's start. What is not an argument as it arrived has been assigned since.
    bool isAsItArrived = binding.value.kind == Kind::Register && binding.value.addend == 0;
    bool isToCome = isBeforeFirstPoint_ && !isAsItArrived;
    pieces.push_back(locate(binding.part, isToCome ? ir::DebugValue() : binding.value, false));
  }
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.source == Source::Unavailable && !homes.contains(piece.variable);
  });
  std::ranges::sort(pieces);
  return pieces;
}

/// Ends the stretch of each variable whose pieces differ from before, and begins its next one.
void CodeMap::moveVariables(std::vector<Piece> pieces, size_t mark) {
  auto hasMoved = [&](Instance variable) {
    return !std::ranges::equal(piecesOf(pieces_, variable), piecesOf(pieces, variable));
  };
  for (const Piece& piece : pieces_) {
    if (hasMoved(piece.variable)) variables[piece.variable].back().end = mark;
  }
  for (const Piece& piece : pieces) {
    std::span<const Piece> own = piecesOf(pieces, piece.variable);
    if (&piece == own.data() && hasMoved(piece.variable)) {
      variables[piece.variable].push_back({mark, mark, {own.begin(), own.end()}});
    }
  }
  pieces_ = std::move(pieces);
}

}  // namespace backend
