//===- KernelPlan.cpp - How one kernel would do a pool --------------------===//

#include "Conversion/PoolToVector/Plan/KernelPlan.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pool;

/// Fewer channels than this fill the vectors of no CPU.
static constexpr int64_t kFewChannels = 4;
/// What is taken for a number of taps that is known only at run time.
static constexpr double kUsualTaps = 12;

double Problem::countUsefulLanes(int64_t lanes) const {
  std::optional<int64_t> channels = view.inner.getConstant();
  // Of a count that is known only to be few, the fewest must run well too.
  if (!channels)
    return hasFewChannels() ? 1 : static_cast<double>(lanes);
  lanes = std::min<int64_t>(lanes, llvm::bit_floor<uint64_t>(*channels));
  return static_cast<double>(*channels) /
         static_cast<double>(llvm::divideCeil(*channels, lanes));
}

bool Problem::hasFewChannels() const {
  // A value for each channel is read as a scalar, or as a run of the channels.
  if (!view.hasDenseRows() || (job.reads(Reach::Channel) && !view.inner.is(1)))
    return false;
  // Lanes for indices must each be a position of their own.
  if (view.inner.is(1) || reduction.getPositionType())
    return view.inner.is(1);
  // Running along a row costs nothing at stride 1. Otherwise it costs shuffles,
  // which pay only where the channels fill less than a quarter of a vector.
  int64_t enough = getLanes(TapLimits::of(view.getRows()));
  if (!view.getColumns().stride.is(1))
    enough = std::max(enough / 4, std::min(enough, kFewChannels));
  if (target.isTiny)
    enough = view.getColumns().stride.is(1) ? kFewChannels : 1;
  return (view.inner.getConstant() || view.getColumns().stride.is(1)) &&
         view.inner.isAtMost(enough - 1);
}

int64_t Problem::roundToPixels(int64_t lanes) const {
  int64_t channels = *view.inner.getConstant();
  return channels * static_cast<int64_t>(
                        llvm::PowerOf2Ceil(llvm::divideCeil(lanes, channels)));
}

void KernelPlan::needManyIfWide(int64_t extent) {
  static constexpr int64_t kWide = 1024, kMany = 32;
  if (extent > kWide)
    needs.push_back(
        {std::to_string(kMany) + " windows in a row", [](const View &seen) {
           return seen.getColumns().outputSize >= kMany;
         }});
}

Condition KernelPlan::isUsable(const View &view) const {
  Condition areMet = true;
  for (const Need &need : needs)
    areMet = areMet & need.isMet(view);
  return areMet;
}

std::string KernelPlan::describe() const {
  std::string text = ("the " + name + " kernel").str();
  if (!blocking.empty())
    text += " (" + blocking + ")";
  text += (", as " + reason).str();
  for (const Need &need : needs)
    text += (&need == needs.begin() ? ", given " : " and ") + need.text;
  return text;
}

std::string pool::describeBlocking(int64_t lanes, StringRef along,
                                   int64_t vectors, int64_t height,
                                   int64_t width) {
  std::string text = llvm::formatv("{0} lanes along the {1}", lanes, along);
  if (vectors > 1)
    text += llvm::formatv(", {0} vectors at a time", vectors);
  if (height * width > 1)
    text += llvm::formatv(", {0}x{1} windows together", height, width);
  return text;
}

double pool::estimateTaps(const AxisGeometry &axis) {
  return axis.kernel.getConstant()
             ? static_cast<double>(TapLimits::of(axis).taps)
             : kUsualTaps;
}

double pool::estimateStride(const AxisGeometry &axis) {
  if (axis.isAdaptive || axis.outputSize.is(1) || !axis.stride.getConstant())
    return estimateTaps(axis);
  return static_cast<double>(*axis.stride.getConstant());
}
