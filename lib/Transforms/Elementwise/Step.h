//===- Step.h - One elementwise op, in any spelling -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_STEP_H
#define TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_STEP_H

#include "Support/Reason.h"
#include "Support/ScalarMap.h"
#include "Transforms/Elementwise/Scratch.h"

namespace mlir::pool {

/// What an elementwise op reads, for one element of its result.
struct StepOperand {
  enum class Kind : uint8_t {
    /// A scalar, or a tensor that is all one value.
    Uniform,
    /// A tensor that varies along the dimension `dim` of the result alone.
    Along,
    /// The same element of a tensor of the result's shape.
    Whole
  };

  Value value;
  /// What stands for it in the body.
  Value scalar;
  Kind kind = Kind::Uniform;
  unsigned dim = 0;
};

struct Step {
  Operation *op;
  /// Ends with an op whose operand is the result. Null for a cast or a reshape
  /// that keeps the stored elements.
  Block *body;
  SmallVector<StepOperand> operands;
  /// Holds `body`, where no op does.
  ScalarMap owner = {};
};

constexpr StringLiteral kMayBroadcast =
    "a dynamic size of one operand might be 1 at run time, and be broadcast; "
    "state that size";

/// Whether `op`, which may be null, is worth a `readStep`.
bool mayBeElementwise(Operation *op);

/// Whether `op`, which may be null, is a linalg op that only spreads smaller
/// tensors over its result.
bool isBroadcast(Operation *op);

/// Reads an elementwise op of linalg or of TOSA, if a map can hold its body.
FailureOr<Step> readStep(Reason &why, Operation *op, Scratch &scratch);

/// The lookup that the `tosa.table` `op` does, if its table is constant.
FailureOr<ScalarMap> readTosaTable(Reason &why, Operation *op);

/// Has upstream's patterns lower a copy of the TOSA op `op`, at static sizes,
/// and gives the `linalg.generic`. `originals` gets the operand of `op`
/// that each new one stands for.
FailureOr<Operation *> lowerTosaCopy(Reason &why, Operation *op,
                                     Scratch &scratch,
                                     DenseMap<Value, Value> &originals);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_TRANSFORMS_ELEMENTWISE_STEP_H
