//===- LinalgPlan.h - How a pool becomes linalg -----------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LINALGPLAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LINALGPLAN_H

#include "Conversion/FromPoolCommon/Job.h"

namespace mlir::pool {

struct LinalgPlan {
  enum class Form : uint8_t {
    /// A chain of `linalg.pooling_*` ops, with a pad before it.
    Named,
    /// A `linalg.generic` in which each output loops over its taps.
    Loops,
    /// Whichever `isPaddingCheap` picks at run time.
    Either
  };

  std::string describe(const Job &job) const;

  Form form = Form::Named;
  /// Why the named form will not, or may not, do.
  StringRef reason = "";
  /// Whether windows along dynamic axes are clipped at run time.
  bool clips = false;
  /// Whether a wide window may become a chain of named ops.
  bool separates = false;
  /// A window that is clipped at run time has no known length to split. So if
  /// this is set, it stays unclipped wherever `isPaddingCheap` allows.
  bool triesUnclipped = false;
};

LinalgPlan planLinalg(const Job &job, bool maySeparate);

/// The axes that the named op gets: clipped where that costs nothing at run
/// time, or else if `clips`.
SmallVector<AxisGeometry, 3> clipAxes(ArrayRef<AxisGeometry> axes, bool clips);

/// Whether the padding of `clipped` axes is in proportion to the input.
Condition isPaddingCheap(ArrayRef<AxisGeometry> clipped);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOLINALG_LINALGPLAN_H
