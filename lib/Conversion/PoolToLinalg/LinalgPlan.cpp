//===- LinalgPlan.cpp - How a pool becomes linalg -------------------------===//
//
// A named op visits every tap of a padded copy of the input. The plan keeps
// that in proportion to the input, the output and the taps that lie on the
// input.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToLinalg/LinalgPlan.h"

#include "Conversion/PoolToLinalg/ChainCost.h"

using namespace mlir;
using namespace mlir::pool;

using Form = LinalgPlan::Form;

/// Ordinary padding: at most this much along an axis,
static constexpr int64_t kMaxOrdinaryPadding = 64;
/// and at most this many elements around an input of one.
static constexpr int64_t kMaxOrdinaryGrowth = 1 << 15;
/// What counts as few taps, or a short distance.
static constexpr int64_t kFew = 8;

SmallVector<AxisGeometry, 3> pool::clipAxes(ArrayRef<AxisGeometry> axes,
                                            bool clips) {
  return llvm::map_to_vector<3>(axes, [&](const AxisGeometry &axis) {
    return clips || axis.outputSize.getConstant() ? axis.clip() : axis;
  });
}

Condition pool::isPaddingCheap(ArrayRef<AxisGeometry> clipped) {
  Condition isCheap = true;
  for (const AxisGeometry &axis : clipped)
    isCheap = isCheap &
              (axis.padBefore + axis.overhang <= (axis.inputSize + kFew) * 2);
  return isCheap;
}

/// A bound on the padding of `axis`. Ceil mode adds less than a stride to it,
/// and starts no window past the input that would not start on padding anyway.
static Index getMostPadding(const AxisGeometry &axis) {
  Index added = min(axis.stride, axis.getExtent()) - 1;
  return Index(axis.padBefore.getBounds().high) +
         std::min(axis.overhang.getBounds().high,
                  (axis.padAfter + added).getBounds().high);
}

static bool isOrdinary(ArrayRef<AxisGeometry> axes) {
  Index growth = 1;
  for (const AxisGeometry &axis : axes) {
    if (!getMostPadding(axis).isAtMost(kMaxOrdinaryPadding))
      return false;
    growth = growth * (getMostPadding(axis) + 1);
  }
  return growth.isAtMost(kMaxOrdinaryGrowth);
}

/// Whether the padded input is about as large as the output, however long.
static bool hasSmallSteps(const AxisGeometry &axis) {
  // Clipping can leave a short window that never gets past a long padding.
  bool reachesInput = !axis.outputSize.getConstant() ||
                      axis.getStart(axis.outputSize).isAtLeast(-kFew);
  return reachesInput && axis.getExtent().isAtMost(kFew) &&
         axis.stride.isAtMost(kFew / 2);
}

/// Whether the windows start over little more than the length of the input.
/// Clipped, they then reach no further than that beyond either end.
static bool startsNearInput(const MixedWindow &window, const MixedAxis &axis) {
  if (!axis.kernel)
    return true;
  return axis.dilation.is(1) &&
         (axis.padBefore + axis.padAfter - *axis.kernel).isAtMost(0) &&
         (window.rounding != Rounding::Ceil ||
          min(axis.padBefore, axis.stride).isAtMost(kFew));
}

LinalgPlan pool::planLinalg(const Job &job, bool maySeparate) {
  std::unique_ptr<Reduction> reduction = job.createReduction({Style::Plain});
  if (!reduction->getCombiner())
    return {Form::Loops, job.spec.getIf<NormOptions>()
                             ? "the powers must be scaled to fit"
                             : "no named op gives indices"};
  for (const AxisGeometry &axis : job.geometry.axes) {
    // A pad of a statically empty tensor would not bufferize.
    if (axis.inputSize.is(0))
      return {Form::Loops, "the input is empty"};
    if (axis.isAdaptive)
      return {Form::Loops, "the windows differ in length"};
    if (!axis.stride.getConstant() || !axis.dilation.getConstant())
      return {Form::Loops, "a stride or a dilation is a run-time value"};
  }

  LinalgPlan plan;
  SmallVector<AxisGeometry, 3> axes = clipAxes(job.geometry.axes, false);
  if (!isOrdinary(axes) && !llvm::all_of(axes, hasSmallSteps)) {
    plan.clips = llvm::any_of(axes, [](const AxisGeometry &axis) {
      return !axis.outputSize.getConstant();
    });
    Condition isCheap = isPaddingCheap(clipAxes(axes, plan.clips));
    const MixedWindow &window = job.spec.window;
    if (!isCheap.isTrue() &&
        !llvm::all_of(window.axes, [&](const MixedAxis &axis) {
          return startsNearInput(window, axis);
        })) {
      plan.form = isCheap.isFalse() ? Form::Loops : Form::Either;
      plan.reason = "the padding is far larger than the input";
    }
  }

  plan.separates = maySeparate;
  plan.triesUnclipped =
      maySeparate && plan.clips && plan.form != Form::Loops &&
      llvm::any_of(
          chooseSplit(axes, job.geometry.getChannels(), *reduction).axes,
          [](AxisSplit axis) { return axis.numStages > 1; });
  return plan;
}

static unsigned countNamedOps(const Job &job, bool clips) {
  std::unique_ptr<Reduction> reduction = job.createReduction({Style::Plain});
  SmallVector<AxisGeometry, 3> axes = clipAxes(job.geometry.axes, clips);
  WindowSplit split = chooseSplit(axes, job.geometry.getChannels(), *reduction);
  unsigned count = 0;
  for (const Stage &stage : buildChain(axes, split, reduction->isIdempotent()))
    count += stage.terms.size();
  return count;
}

std::string LinalgPlan::describe(const Job &job) const {
  std::string loops = "loops over each window's taps";
  if (form == Form::Loops)
    return loops + ", as " + reason.str();
  unsigned numOps =
      separates ? countNamedOps(job, clips && !triesUnclipped) : 1;
  std::string named =
      numOps > 1 ? "a chain of " + std::to_string(numOps) + " named ops"
                 : "one named op";
  if (clips)
    named += ", with the window clipped at run time";
  if (triesUnclipped)
    named += " if the input is short";
  return form == Form::Named ? named
                             : named + ", or " + loops + " if " + reason.str();
}
