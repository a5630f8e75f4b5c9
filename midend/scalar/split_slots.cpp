#include "midend/scalar/split_slots.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/alias.h"
#include "midend/analysis/constant_memory.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/ir/debug_values.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxPieces = 128;
constexpr int64_t maxCopiedBytes = 128;
constexpr int64_t wordBytes = 8;

struct Touch {
  Value* instruction;
  int64_t start;
  int64_t end;
  bool isWrite;
};

struct Piece {
  int64_t start;
  Type type;
  Value* slot = nullptr;
};

/// The same bits as another type of the same size.
Value* reinterpret(Builder& builder, Value* value, Type to) {
  if (value->type == to) return value;
  if (value->type == ptr) return reinterpret(builder, builder.convert(Op::PtrToInt, value, i64), to);
  if (to == ptr) return builder.convert(Op::IntToPtr, reinterpret(builder, value, i64), ptr);
  return builder.convert(Op::Bitcast, value, to);
}

class SlotSplitter {
 public:
  SlotSplitter(Function& function, Value* slot) : function_(function), slot_(slot) {}

  std::vector<Value*> run() {
    if (!collectAccesses() || !choosePieces() || !keepsWideFloatsWhole()) return {};
    std::vector<Value*> slots;
    for (Piece& piece : pieces_) {
      piece.slot = function_.createSlot(piece.type.bytes(), piece.type.bytes());
      slots.push_back(piece.slot);
      if (function_.debug) function_.debug->addPiece(slot_, piece.start, piece.slot);
    }
    for (const Touch& access : accesses_) rewrite(access);
    for (Value* address : addresses_) address->erase();
    for (Value* marker : markers_) {
      // A start tells `promote` where a piece's scope begins. An end would tell it nothing more.
      for (Value* piece : marker->is(Op::LifetimeStart) ? slots : std::vector<Value*>()) {
        Builder(marker).lifetimeStart(piece);
      }
      marker->erase();
    }
    return slots;
  }

 private:
  bool collectAccesses() {
    std::vector<BaseAndOffset> pending{{slot_, 0}};
    while (!pending.empty()) {
      auto [pointer, offset] = pending.back();
      pending.pop_back();
      for (const Use* use : pointer->uses()) {
        Value* user = use->user;
        if (user->is(Op::Address) && user->indexCount() == 0) {
          addresses_.push_back(user);
          pending.push_back({user, wrappingAdd(offset, user->offset())});
        } else if (isLifetimeMarker(user->op)) {
          markers_.push_back(user);
        } else if (!addAccess(*use, offset)) {
          return false;
        }
      }
    }
    return true;
  }

  bool addAccess(const Use& use, int64_t offset) {
    Value* user = use.user;
    bool isScalar = isPlainAccess(user) && use.index() == 0 && !accessType(user).isVector();
    bool isFill = user->is(Op::Fill) && user->operand(1)->isConstant();
    bool isCopy = user->is(Op::Copy) && underlyingObject(user->operand(1 - use.index())) != slot_;
    if ((!isScalar && !isFill && !isCopy) || !user->access.isPlain()) return false;
    int64_t bytes = rangeOf(user).bytes;
    if (bytes <= 0 || offset < 0 || offset > slot_->slotBytes() - bytes || (isCopy && bytes > maxCopiedBytes)) {
      return false;
    }
    accesses_.push_back({user, offset, offset + bytes, !user->is(Op::Load) && use.index() == 0});
    return true;
  }

  /// Bytes that only fills touch need no piece.
  bool choosePieces() {
    std::vector<int64_t> cuts;
    for (const Touch& access : accesses_) cuts.insert(cuts.end(), {access.start, access.end});
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    if (cuts.size() > 2 * maxPieces) return false;
    for (size_t i = 0; i + 1 < cuts.size(); ++i) {
      auto covers = [&](const Touch& access) {
        return !access.instruction->is(Op::Fill) && access.start <= cuts[i] && cuts[i] < access.end;
      };
      if (std::ranges::any_of(accesses_, covers)) addPieces(cuts[i], cuts[i + 1]);
    }
    return !pieces_.empty() && pieces_.size() <= maxPieces;
  }

  /// No integer can hold a long double's bits, and an f80 does not hold all its 16 bytes.
  bool keepsWideFloatsWhole() const {
    return std::ranges::all_of(accesses_, [&](const Touch& access) {
      std::span<const Piece> pieces = piecesOf(access);
      const Value* instruction = access.instruction;
      if (isPlainAccess(instruction) && accessType(instruction).isWideFloat()) {
        return pieces.size() == 1 && pieces[0].type == accessType(instruction);
      }
      return std::ranges::none_of(pieces, [&](const Piece& piece) {
        return instruction->is(Op::Copy) ? piece.type == f80
                                         : piece.type.isWideFloat() && !instruction->operand(1)->isConstant(0);
      });
    });
  }

  std::span<const Piece> piecesOf(const Touch& access) const {
    return {std::ranges::lower_bound(pieces_, access.start, {}, &Piece::start),
            std::ranges::lower_bound(pieces_, access.end, {}, &Piece::start)};
  }

  void addPieces(int64_t start, int64_t end) {
    auto exact = std::ranges::find_if(accesses_, [&](const Touch& access) {
      return isPlainAccess(access.instruction) && access.start == start && access.end == end;
    });
    if (exact != accesses_.end()) return pieces_.push_back({start, accessType(exact->instruction)});
    while (start < end) {
      auto bytes = static_cast<unsigned>(std::bit_floor(static_cast<uint64_t>(std::min(end - start, wordBytes))));
      pieces_.push_back({start, integerType(bytes * 8)});
      start += bytes;
    }
  }

  void rewrite(const Touch& access) {
    std::span<const Piece> pieces = piecesOf(access);
    Value* instruction = access.instruction;
    Builder builder(instruction);
    if (instruction->is(Op::Load)) return instruction->replaceWith(assemble(builder, pieces, instruction->type));
    for (const Piece& piece : pieces) {
      int64_t offset = piece.start - access.start;
      if (instruction->is(Op::Store)) {
        builder.store(piece.slot, extract(builder, instruction->operand(1), offset, piece.type));
      } else if (instruction->is(Op::Fill)) {
        builder.store(piece.slot,
                      builder.constant(piece.type, repeatedByte(instruction->operand(1)->bits(), piece.type)));
      } else {
        Value* other = builder.offset(instruction->operand(access.isWrite ? 1 : 0), offset);
        Value* value = builder.load(piece.type, access.isWrite ? other : piece.slot);
        builder.store(access.isWrite ? piece.slot : other, value);
      }
    }
    instruction->erase();
  }

  static Value* assemble(Builder& builder, std::span<const Piece> pieces, Type type) {
    if (pieces.size() == 1) return reinterpret(builder, builder.load(pieces[0].type, pieces[0].slot), type);
    Value* whole = builder.constant(integerType(type.bits()), 0);
    for (const Piece& piece : pieces) {
      Value* bits = reinterpret(builder, builder.load(piece.type, piece.slot), integerType(piece.type.bits()));
      bits = emitBinaryWith(builder, Op::Shl, builder.resize(bits, whole->type, false),
                            (piece.start - pieces[0].start) * 8);
      whole = emitBinary(builder, Op::Or, whole, bits);
    }
    return reinterpret(builder, whole, type);
  }

  static Value* extract(Builder& builder, Value* whole, int64_t offset, Type type) {
    if (whole->type.bits() == type.bits()) return reinterpret(builder, whole, type);
    Value* bits =
        emitBinaryWith(builder, Op::LShr, reinterpret(builder, whole, integerType(whole->type.bits())), offset * 8);
    return reinterpret(builder, builder.resize(bits, integerType(type.bits()), false), type);
  }

  Function& function_;
  Value* slot_;
  std::vector<Touch> accesses_;
  std::vector<Value*> addresses_;
  std::vector<Value*> markers_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Value*> splitSlot(Function& function, Value* slot) {
  return SlotSplitter(function, slot).run();
}

}  // namespace midend
