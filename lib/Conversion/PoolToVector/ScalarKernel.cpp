//===- ScalarKernel.cpp - One element at a time ---------------------------===//
//
// For what has no room for a vector, and for planes too large for 32-bit
// positions. It is the linalg back end's loop form, in `scf` loops.
//
//   x x x
//   x x x -> y
//   x x x
//
//===----------------------------------------------------------------------===//

#include "Conversion/FromPoolCommon/Scan.h"
#include "Conversion/PoolToVector/Common/Kernel.h"

using namespace mlir;
using namespace mlir::pool;

void pool::emitScalarKernel(Emitter &b, const Job &job, BufferGroup &results) {
  ArrayRef<Index> shape = job.geometry.outputShape;
  SmallVector<Interval> ranges =
      llvm::map_to_vector(shape, [](Index size) { return Interval{0, size}; });
  emitNest(b, ranges, [&](ArrayRef<Index> position) {
    Index offset;
    for (auto [size, along] : llvm::zip_equal(shape, position))
      offset = offset * size + along;
    results.write(offset, scanWindow(b, job, Style::Tuned, position));
  });
}
