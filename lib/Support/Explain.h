//===- Explain.h - What the option `explain` says of a fusion ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_EXPLAIN_H
#define TOSAPOOL_LIB_SUPPORT_EXPLAIN_H

#include "Support/Reason.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pool {

/// The name of `op` in quotes. That of a `linalg.generic` says little, so the
/// arithmetic of its body follows.
std::string describeOp(Operation *op);

/// A pattern that takes other ops into a pool.
class FusionPattern : public RewritePattern {
public:
  FusionPattern(MLIRContext *context, bool explain, PatternBenefit benefit = 1)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context),
        explain(explain) {}

protected:
  /// Gives the location of the op that stands for `pool` and its `neighbors`.
  /// Under `explain`, remarks "fused <neighbors> <how>".
  Location noteFused(Operation *pool, ArrayRef<Operation *> neighbors,
                     const Twine &how) const;
  /// Declines `op`, with the `reason` that `explain` gives for the neighbor.
  static LogicalResult leave(PatternRewriter &rewriter, Operation *op,
                             const Twine &reason) {
    Reason why;
    why.unsupported() << reason;
    return why.decline(rewriter, op);
  }

  bool explain;
};

/// Why a neighbor stays whose reads may not be delayed.
constexpr StringLiteral kWriteBetween =
    "an op between the two may write to memory that one of them reads; move "
    "that op ahead of both, or behind both";

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_EXPLAIN_H
