//===- Driver.h - Applying patterns to pools alone --------------*- C++ -*-===//
//
// MLIR's own drivers do more than a pass of ours may: they fold and erase ops
// that are no pool's, or stop at the first failure with a message of their own.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_SUPPORT_DRIVER_H
#define TOSAPOOL_LIB_SUPPORT_DRIVER_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::pool {

/// Why no pattern applied to an op. A pattern that calls it unsupported is
/// heard before the others.
struct Decline {
  std::string reason;
  /// Whether the op may be valid, as opposed to breaking a rule.
  bool isUnsupported = false;
};

/// For a pass's `initialize`.
FrozenRewritePatternSet
buildPatterns(MLIRContext *context,
              function_ref<void(RewritePatternSet &)> populate);

using OpFilter = function_ref<bool(Operation *)>;
using DeclineFn = function_ref<void(Operation *, const Decline &)>;

/// Applies `patterns` to each op under `root` that `isCandidate`, from the
/// first or the last. After a rewrite, it erases what that left unused, and
/// goes on to the pools that it made and the users of its results, of which
/// `onFollowUp` hears as `onDecline` does of the candidates.
///
/// An op of an unknown dialect is erased only if it `isErasable`.
void applyPatterns(Operation *root, const FrozenRewritePatternSet &patterns,
                   OpFilter isCandidate, DeclineFn onDecline = nullptr,
                   OpFilter isErasable = nullptr, bool isBackwards = false,
                   DeclineFn onFollowUp = nullptr);

/// The same, where every op that `isPool` must go. Each that stays gets an
/// error, and then this fails. Given a `skipNote`, one that is only unsupported
/// gets a remark that ends with the note instead.
LogicalResult convertPools(Operation *root,
                           const FrozenRewritePatternSet &patterns,
                           OpFilter isPool, StringRef skipNote = "",
                           OpFilter isErasable = nullptr);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_DRIVER_H
