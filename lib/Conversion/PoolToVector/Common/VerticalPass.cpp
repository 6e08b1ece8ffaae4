//===- VerticalPass.cpp - Reducing all but the last axis ------------------===//

#include "Conversion/PoolToVector/Common/VerticalPass.h"

using namespace mlir;
using namespace mlir::pool;

/// The most slices that are unrolled.
static constexpr int64_t kMaxUnrolledDepth = 3;

SmallVector<StateList>
RowBlock::reduce(const Kernel &kernel, int64_t lanes, TapLimits limits,
                 function_ref<StateList(Index, Index)> read) const {
  // The depth goes first, so that windows share its reduction of a row too.
  return rows.reduce({kernel, {lanes}, limits, maxUnrolled}, [&](Index y) {
    return reduceDepth(kernel, depth, lanes, limits,
                       [&](Index z) { return read(z, y); });
  });
}

StateList pool::reduceDepth(const Kernel &kernel, const Span &depth,
                            int64_t lanes, TapLimits limits,
                            function_ref<StateList(Index)> read) {
  return depth.reduce({kernel, {lanes}, limits, kMaxUnrolledDepth}, read)
      .front();
}

SmallVector<StateList> RowBlock::reduceRun(const Kernel &kernel, Chunk run,
                                           TapLimits limits) const {
  return reduce(kernel, run.lanes, limits, [&](Index z, Index y) {
    return kernel.read(image, {z, y, 0}, run, limits);
  });
}
