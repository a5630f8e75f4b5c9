#include "frontend/irgen/matrix_product.h"

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/module_generator.h"

namespace frontend {
namespace {

using ir::Op;
using ir::Value;

/// Eight sums of eight lanes fit the 16 vector registers that the poorest target has, with room for the operands.
constexpr int64_t tileRows = 4;
constexpr int64_t lanes = 8;
constexpr int64_t panelColumns = 2 * lanes;
/// A panel of 16 KiB leaves half of a first-level cache for the rows of `left`.
constexpr int64_t panelDepth = 256;

class Product {
 public:
  Product(Emitter& emit, Operand result, Operand left, Operand right)
      : emit_(emit), builder_(emit.builder), result_(result), left_(left), right_(right) {}

  void generate() {
    auto rows = static_cast<int64_t>(result_.type->length);
    auto columns = static_cast<int64_t>(result_.type->element->length);
    auto depth = static_cast<int64_t>(right_.type->length);
    builder_.fill(result_.value, number(0), emit_.byteCount(result_.type->size()));
    int64_t tiledRows = rows / tileRows * tileRows;
    int64_t tiledColumns = tiledRows == 0 ? 0 : columns / panelColumns * panelColumns;
    if (tiledColumns != 0) {
      int64_t whole = depth / panelDepth * panelDepth;
      steps(0, whole, panelDepth, [&](Value* k) { addPanels(k, panelDepth, tiledRows, tiledColumns); });
      if (whole != depth) addPanels(number(whole), depth - whole, tiledRows, tiledColumns);
    }
    addPlainly(0, tiledRows, tiledColumns, columns);
    addPlainly(tiledRows, rows, 0, columns);
  }

 private:
  Value* number(int64_t value) { return emit_.constant(ir::i32, value); }
  Value* plus(Value* a, Value* b) { return builder_.binary(Op::Add, a, b); }

  void steps(int64_t first, int64_t end, int64_t step, const std::function<void(Value* index)>& emitBody) {
    if (first >= end) return;
    emit_.repeat(number((end - first) / step), [&](Value* count) {
      emitBody(builder_.binaryWith(Op::Add, builder_.binaryWith(Op::Mul, count, step), first));
    });
  }

  Value* at(Operand matrix, Value* row, Value* column) {
    const Type* rowType = matrix.type->element;
    std::array dimensions = {
        ir::Dimension{static_cast<int64_t>(rowType->size()), static_cast<int64_t>(matrix.type->length)},
        ir::Dimension{static_cast<int64_t>(element_->size()), static_cast<int64_t>(rowType->length)}};
    return builder_.address(matrix.value, std::array{row, column}, dimensions, 0);
  }

  Value* load(Value* address) { return builder_.load(irType(element_), address); }

  void addProduct(Value* sum, Value* a, Value* b) {
    Value* product = builder_.binary(irOp(Operator::Multiply, element_), a, b);
    builder_.store(sum, builder_.binary(irOp(Operator::Add, element_), load(sum), product));
  }

  /// For the rows and columns that fill no tile.
  void addPlainly(int64_t firstRow, int64_t endRow, int64_t firstColumn, int64_t endColumn) {
    if (firstColumn == endColumn) return;
    steps(firstRow, endRow, 1, [&](Value* i) {
      steps(0, static_cast<int64_t>(right_.type->length), 1, [&](Value* k) {
        Value* a = load(at(left_, i, k));
        steps(firstColumn, endColumn, 1, [&](Value* j) {
          Value* b = load(at(right_, k, j));
          addProduct(at(result_, i, j), a, b);
        });
      });
    });
  }

  /// Adds the products for `depth` values of k.
  void addPanels(Value* firstK, int64_t depth, int64_t rows, int64_t columns) {
    TypeTable& types = emit_.owner.types();
    const Type* type = types.arrayOf(types.arrayOf(element_, panelColumns), depth);
    steps(0, columns, panelColumns, [&](Value* firstColumn) {
      // Each turn has its own panel, so that threads can take turns side by side.
      panel_ = {builder_.lifetimeStart(emit_.newSlot(type))->operand(0), type};
      steps(0, depth, 1, [&](Value* k) {
        Value* row = plus(firstK, k);
        Value* source = at(right_, row, firstColumn);
        builder_.copy(at(panel_, k, number(0)), source, emit_.byteCount(panel_.type->element->size()));
      });
      steps(0, rows, tileRows,
            [&](Value* i) { steps(0, lanes, 1, [&](Value* j) { addTile(i, firstColumn, j, firstK, depth); }); });
      builder_.lifetimeEnd(panel_.value);
    });
  }

  void addTile(Value* firstRow, Value* firstColumn, Value* lane, Value* firstK, int64_t depth) {
    struct Sum {
      int64_t row;
      Value* column;  ///< In the panel.
      Value* home;
      Value* slot;
    };
    std::vector<Sum> sums;
    for (int64_t row = 0; row < tileRows; ++row) {
      for (int64_t half = 0; half < panelColumns; half += lanes) {
        Value* column = plus(lane, number(half));
        Value* i = plus(firstRow, number(row));
        sums.push_back({row, column, at(result_, i, plus(firstColumn, column)), emit_.newSlot(element_)});
        builder_.store(sums.back().slot, load(sums.back().home));
      }
    }
    steps(0, depth, 1, [&](Value* k) {
      for (const Sum& sum : sums) {
        Value* i = plus(firstRow, number(sum.row));
        Value* a = load(at(left_, i, plus(firstK, k)));
        addProduct(sum.slot, a, load(at(panel_, k, sum.column)));
      }
    });
    for (const Sum& sum : sums) builder_.store(sum.home, load(sum.slot));
  }

  Emitter& emit_;
  ir::Builder& builder_;
  Operand result_;
  Operand left_;
  Operand right_;
  Operand panel_;
  const Type* element_ = result_.type->innermost()->unqualified;
};

}  // namespace

void multiplyMatrices(Emitter& emit, Operand result, Operand left, Operand right) {
  Product(emit, result, left, right).generate();
}

}  // namespace frontend
