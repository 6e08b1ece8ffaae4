//===- Evaluator.h - A map, on constants ------------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_ANALYSIS_EVALUATOR_H
#define TOSAPOOL_LIB_ANALYSIS_EVALUATOR_H

#include "Support/ScalarMap.h"

namespace mlir::pool {

/// Runs a map at compile time, by MLIR's own folders. They may edit an op, so
/// it has a copy of the map.
class Evaluator {
public:
  /// A constant for each value of the body, or none where that is not known.
  using Values = DenseMap<Value, TypedAttr>;

  explicit Evaluator(const ScalarMap &original);

  /// Whether each input is a constant. Those that are not are unknown.
  bool hasConstantInputs() const;
  /// The length of the constant inputs, or 1 if there are none.
  int64_t countChannels() const;

  /// `element` may be null.
  Values run(TypedAttr element, int64_t channel = 0);
  /// The result alone, or null.
  TypedAttr operator()(TypedAttr element, int64_t channel = 0) {
    return run(element, channel).lookup(map.getResult());
  }

  ScalarMap map;

private:
  SmallVector<DenseElementsAttr> constants;
};

/// The elements of `vector`, if it is a constant, or a few elementwise ops of
/// constants whose assertions hold. Else null. `checked` gets each of those ops
/// that has an assertion, and its result.
DenseElementsAttr
foldVector(Value vector,
           SmallVectorImpl<std::pair<Operation *, DenseElementsAttr>> &checked,
           unsigned depth = 4);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_EVALUATOR_H
