//===- Target.h - What depends on the CPU -----------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_TARGET_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_TARGET_H

#include "Support/Reason.h"

namespace mlir::pool {

/// What the kernels plan by. A target changes their speed, never their values.
struct Target {
  /// The target `name`. `vectorBits` overrides its width, unless it is 0.
  static FailureOr<Target> find(Reason &why, StringRef name,
                                unsigned vectorBits);

  StringRef name;
  /// The width of the vectors that are emitted. LLVM splits one that is wider
  /// than a register.
  int64_t vectorBits;
  /// How many such vectors a kernel may keep live.
  int64_t liveVectors;
  /// About how many loads a step of a loop should have, where LLVM does not
  /// unroll it.
  int64_t stepReads;
  /// How far a load reaches from its pointer. A loop needs a pointer for each
  /// load that is further.
  int64_t nearBytes;
  /// Addresses this far apart compete for one set of the first cache.
  int64_t wayBytes;
  /// The scratch that stays in a near cache, or that fits a small stack.
  int64_t scratchBytes;
  /// Whether a shuffle is cheaper within each half of a 256-bit register.
  bool shufflesInHalves;
  /// Whether one instruction gives a float max that propagates NaN.
  bool maxKeepsNaN;
  /// Whether vectors of floats cannot be trusted. Helium's flush subnormals,
  /// and LLVM 22 compares them wrongly with NaN.
  bool keepsFloatsScalar;
  /// Whether code must be small, and there are no cheap shuffles. Lanes then
  /// run along the channels if there are a few.
  bool isTiny;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_TARGET_H
