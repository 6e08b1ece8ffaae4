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
#include "Conversion/PoolToVector/Kernels/Kernel.h"
#include "Conversion/PoolToVector/Kernels/Kernels.h"

using namespace mlir;
using namespace mlir::pool;

namespace {
struct ScalarPlan : KernelPlan {

  void emit(const Kernel &kernel) const override {
    ArrayRef<Index> shape = kernel.job.geometry.outputShape;
    SmallVector<Interval> ranges = llvm::map_to_vector(
        shape, [](Index size) { return Interval{0, size}; });
    emitNest(kernel.b, ranges, [&](ArrayRef<Index> position) {
      Index offset;
      for (auto [size, start, along] : llvm::zip_equal(
               kernel.output.shape, kernel.output.offsets, position))
        offset = offset * size + start + along;
      kernel.results.write(offset, scanWindow(kernel.b, kernel.job,
                                              {Style::Tuned, &kernel.target},
                                              position));
    });
  }
};
} // namespace

std::unique_ptr<KernelPlan> pool::planScalar(StringRef reason) {
  auto plan = std::make_unique<ScalarPlan>();
  plan->name = "scalar";
  plan->reason = reason;
  plan->grain.reset();
  return plan;
}
