//===- VectorPlan.h - Which kernel runs when --------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_VECTORPLAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_VECTORPLAN_H

#include "Conversion/PoolToVector/Plan/KernelPlan.h"

namespace mlir::pool {

/// A kernel, and how it sees the pool.
struct Choice {
  std::unique_ptr<KernelPlan> kernel;
  /// Gives the view that the kernel was planned for, which holds if its needs
  /// are met.
  std::function<View(const View &)> see = [](const View &view) { return view; };
  /// One word for the special case that it is for, if any.
  StringRef special = "";
  /// Whether it has a second copy, for a task whose input is moderate.
  bool checksMagnitudes = false;
};

struct VectorPlan {
  std::string describe() const;

  Target target;
  /// The first whose needs are met runs. The last needs nothing.
  SmallVector<Choice, 3> choices;
};

/// What about `job` no kernel takes, if anything.
std::optional<StringRef> findUnsupported(const Job &job);

/// The arithmetic of every kernel but the scalar one.
std::unique_ptr<Reduction>
createVectorReduction(const Job &job, const Target &target, bool isModerate);

/// What the user asks of a plan.
struct Wishes {
  bool isParallel = false;
  /// The kernel to take wherever it applies, or empty for the cheapest.
  StringRef kernel;
};

/// Whether `name` is that of a kernel.
bool isKernelName(StringRef name);

/// Plans a job of which nothing is unsupported.
VectorPlan planVector(const Job &job, const View &view, const Target &target,
                      const Wishes &wishes);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_VECTORPLAN_H
