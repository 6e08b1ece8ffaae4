//===- Flushing.h - Exact floats where vectors lack them --------*- C++ -*-===//
//
// Helium's float vectors take subnormal numbers for zero, and LLVM 22 compares
// them wrongly with NaN. Its scalars have neither fault. So a max compares
// integer keys, a map runs on scalars or as a table, and a sum is watched.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_FLUSHING_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_FLUSHING_H

#include "Support/Buffer.h"
#include "Support/ScalarMap.h"

namespace mlir::pool {

bool computesInFloats(const ScalarMap &map);

/// `map` as a lookup in a table of its 256 results, if it computes in floats
/// and depends on nothing but a byte. Else `map` itself.
ScalarMap tabulateFloats(const ScalarMap &map);

/// `ScalarMap::apply`, by a loop over the lanes of `elements`.
Value applyToEachLane(Emitter &b, const ScalarMap &map, Value elements,
                      ValueRange values);

/// Finds out whether the taps of any window were all tiny, and not all zero.
/// Beside a tap that is not tiny, what flushing loses is far below a rounding.
class FlushWatch {
public:
  static constexpr int64_t kLanes = 4;

  explicit FlushWatch(Emitter &b);

  /// Takes, for each of some windows, the OR of the bits of its `f32` taps.
  void note(Value bits);
  Condition hasSeenTinyWindow() const;

private:
  Emitter &b;
  /// The least of the magnitudes that were noted, each doubled and less 1. The
  /// subtraction wraps a zero to the top, so that the unsigned minimum skips
  /// it.
  Buffer least;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_KERNELS_FLUSHING_H
