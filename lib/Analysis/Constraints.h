//===- Constraints.h - Sizes as linear constraints --------------*- C++ -*-===//
//
// The ops that compute a number become linear constraints over integers. A fact
// is proved if its opposite has no solution in any case of any select.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_ANALYSIS_CONSTRAINTS_H
#define TOSAPOOL_LIB_ANALYSIS_CONSTRAINTS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include <map>

namespace mlir::pool {

/// One attempt at a proof.
class Constraints {
public:
  /// Expressions that are all at least 0.
  using Case = SmallVector<AffineExpr, 4>;
  /// Cases of which at least one holds.
  using Cases = SmallVector<Case, 2>;

  Constraints(OpBuilder &scratch, unsigned maxDepth)
      : scratch(scratch), depthLeft(maxDepth) {}

  /// Adds that the `i1` `condition` is `truth`.
  void add(Value condition, bool truth) {
    choices.push_back(readCondition(condition, truth));
  }
  /// Whether each case of what was added last has a fact that is a negative
  /// constant.
  bool isPlainlyImpossible() const;
  bool isImpossible() { return isImpossible(facts, choices); }

  /// Whether a greater depth would read more.
  bool wasCut = false;

private:
  bool isImpossible(const Case &known, ArrayRef<Cases> open);

  AffineExpr createSymbol() {
    return scratch.getAffineSymbolExpr(numSymbols++);
  }
  /// Runs `read` one level down, or gives null at the bottom.
  AffineExpr descend(function_ref<AffineExpr()> read);
  AffineExpr read(OpFoldResult number);
  AffineExpr readOp(Operation *op);
  AffineExpr readDivision(Operation *op);
  /// A binary op of which only this is known: the same operands give the same
  /// result.
  AffineExpr readOpaque(Operation *op);
  AffineExpr readSize(Value tensor, int64_t dim);
  AffineExpr readSizeOfResult(OpResult result, int64_t dim);
  /// One of two numbers, each in its cases.
  AffineExpr choose(const Cases &first, AffineExpr lhs, const Cases &second,
                    AffineExpr rhs);
  Cases readCondition(Value condition, bool truth);
  Cases readComparison(arith::CmpIOp op, bool truth);
  /// The counter of a loop, or null for any other argument.
  AffineExpr readArgument(BlockArgument argument);
  /// The results of the affine op `op`, whose map is `map`. Empty if one is not
  /// linear.
  SmallVector<AffineExpr> readAffine(Operation *op, AffineMap map);
  AffineExpr chooseExtreme(AffineExpr lhs, AffineExpr rhs, bool isMax);

  OpBuilder &scratch;
  unsigned depthLeft, numSymbols = 0, numSystems = 0;
  /// How many more ands and ors are taken apart.
  unsigned logicLeft = 6;
  Case facts;
  SmallVector<Cases> choices;
  DenseMap<Value, AffineExpr> numbers;
  std::map<SmallVector<const void *>, AffineExpr> chosenNumbers;
  /// The results of ops that are not understood, by name and operands.
  DenseMap<std::tuple<OperationName, AffineExpr, AffineExpr>, AffineExpr>
      opaqueNumbers;
  /// The sizes of tensors, and the positions in a linalg op's loops.
  DenseMap<std::pair<const void *, int64_t>, AffineExpr> entries;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_CONSTRAINTS_H
