//===- DescribePlan.cpp - A plan in words ---------------------------------===//

#include "Conversion/PoolToVector/VectorPlan.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

static std::string describeKernel(const KernelPlan &kernel) {
  static constexpr StringLiteral kNames[] = {"tile", "strip", "loop", "roll",
                                             "line", "sweep", "fold", "scalar"};
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "the " << kNames[llvm::to_underlying(kernel.kind)] << " kernel";
  if (kernel.kind != KernelKind::Scalar) {
    stream << " (" << kernel.lanes << " lanes along the "
           << (kernel.kind >= KernelKind::Sweep
                   ? "window"
                   : (kernel.kind < KernelKind::Roll ? "channels" : "row"));
    if (kernel.group > 1)
      stream << ", " << kernel.group << " vectors at a time";
    if (kernel.height * kernel.width > 1)
      stream << ", " << kernel.height << "x" << kernel.width
             << " windows together";
    stream << ")";
  }
  stream << ", as " << kernel.reason;
  const Needs &needs = kernel.needs;
  if (needs.coversPlanes)
    stream << ", if one window covers a plane";
  if (needs.leastImage > 0 || needs.leastInput > 0)
    stream << ", given " << std::max(needs.leastImage, needs.leastInput)
           << " elements" << (needs.leastImage > 0 ? " in an image" : "");
  if (needs.isCompact)
    stream << ", for rows of up to " << VectorPlan::kMaxSweepRow
           << " and windows of up to " << VectorPlan::kMaxSweepTaps << " rows";
  if (needs.hasSmallPlanes)
    stream << ", for planes below 2^31";
  return text;
}

std::string VectorPlan::describe() const {
  return llvm::join(llvm::map_range(kernels, describeKernel), "; else ");
}
