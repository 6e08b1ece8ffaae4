//===- Expression.h - Elementwise ops that make one value -------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXPRESSION_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXPRESSION_H

#include "Support/Reason.h"
#include "Transforms/Elementwise/Step.h"

namespace mlir::pool {

/// A tensor as a function of others of its shape, but for dimensions of size 1.
/// It grows back from the
/// tensor, an op at a time.
class Expression {
public:
  /// `reader` is the op that may read the `root`, or null if any may.
  Expression(Value root, Operation *reader, Scratch &scratch)
      : root(root), reader(reader), leaves{root}, scratch(scratch) {}

  /// Takes in the op that makes `leaf`. It fails if that is not elementwise, or
  /// if its result is needed elsewhere.
  LogicalResult expand(Reason &why, Value leaf);
  /// The tensors of the root's shape that it reads, from the last that is made.
  SmallVector<Value> getLeaves() const;
  /// Whether nothing outside the expression reads `leaf`.
  bool owns(Value leaf) const;
  size_t size() const { return steps.size(); }
  /// The results of its ops, other than broadcasts.
  SmallVector<Value> getResults() const;
  /// Its ops that compute something, from the first.
  SmallVector<Operation *> getWork() const;
  /// Whether one of its ops is a reshape.
  bool reshapes() const;

  /// The root as a map of the elements of `leaf`, seen in `shape`, where the
  /// channels are along `channelDim`. The other leaves are inputs.
  FailureOr<ScalarMap> getMap(Reason &why, Value leaf, ArrayRef<int64_t> shape,
                              unsigned channelDim) const;

private:
  Value root;
  Operation *reader;
  SmallVector<Value> leaves;
  /// Each comes before those that it reads.
  SmallVector<Step> steps;
  Scratch &scratch;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_EXPRESSION_H
