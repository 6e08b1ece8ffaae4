//===- KernelPlan.cpp - How one kernel would do a pool --------------------===//

#include "Conversion/PoolToVector/Plan/KernelPlan.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pool;

/// What is taken for a number of taps that is known only at run time.
static constexpr double kUsualTaps = 12;

int64_t Problem::getLanes(TapLimits limits) const {
  if (target.registers.bits > 0 &&
      getLaneBits(limits) > target.lanes.integerBits)
    return 1;
  // Where no load widens, a state takes as many registers as its load gives.
  int64_t bits =
      target.lanes.widensInLoads ? getLaneBits(limits) : getElementBytes() * 8;
  return std::max<int64_t>(target.registers.vectorBits / bits, 1);
}

int64_t Problem::getStateBytes(TapLimits limits) const {
  int64_t bits = 0;
  for (TypedAttr part : reduction.getIdentities(limits))
    bits += part.getType().getIntOrFloatBitWidth();
  return llvm::divideCeilSigned(bits, 8);
}

int64_t Problem::countLiveStates() const {
  int64_t each = countParts();
  if (!target.lanes.widensInLoads && !reduction.isIdempotent())
    each *= 2;
  return std::max<int64_t>(target.registers.vectors / each, 1);
}

int64_t Problem::countPointers() const {
  // A division takes two of the registers.
  return target.registers.pointers - (reduction.isIdempotent() ? 0 : 2);
}

int64_t Problem::countFinishing() const {
  // A division takes its multiplier, and then several steps.
  int64_t count = reduction.isIdempotent() ? 2 : 20;
  if (job.spec.after)
    count += llvm::range_size(job.spec.after.getBody());
  return count;
}

double Problem::countUsefulLanes(int64_t lanes) const {
  std::optional<int64_t> channels = view.inner.getConstant();
  // Of a count that is known only to be few, the fewest must run well too.
  if (!channels)
    return hasFewChannels() ? 1 : static_cast<double>(lanes);
  lanes = std::min<int64_t>(lanes, llvm::bit_floor<uint64_t>(*channels));
  return static_cast<double>(*channels) /
         static_cast<double>(llvm::divideCeil(*channels, lanes));
}

double Problem::estimateChannels() const {
  constexpr int64_t kUsualChannels = 64;
  return static_cast<double>(view.inner.getConstant().value_or(
      std::min(view.inner.getBounds().high, kUsualChannels)));
}

bool Problem::hasFewChannels() const {
  // A value for each channel is read as a scalar, or as a run of the channels.
  if (!view.hasDenseRows() || (job.reads(Reach::Channel) && !view.inner.is(1)))
    return false;
  // Lanes for indices must each be a position of their own.
  if (view.inner.is(1) || reduction.getPositionType())
    return view.inner.is(1);
  // Under a stride, the shuffles that pick pixels depend on their size.
  return (view.inner.getConstant() || view.getColumns().stride.is(1)) &&
         view.inner.isAtMost(getLanes(TapLimits::of(view.getRows())) - 1);
}

int64_t Problem::roundToPixels(int64_t lanes) const {
  int64_t channels = *view.inner.getConstant();
  return channels * static_cast<int64_t>(
                        llvm::PowerOf2Ceil(llvm::divideCeil(lanes, channels)));
}

void KernelPlan::needWindows(int64_t count) {
  needs.push_back(
      {std::to_string(count) + " windows in a row", [count](const View &seen) {
         return seen.getColumns().outputSize >= count;
       }});
}

void KernelPlan::needManyIfWide(int64_t extent) {
  static constexpr int64_t kWide = 1024, kMany = 32;
  if (extent > kWide)
    needWindows(kMany);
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
  std::string text = llvm::formatv("{0} {1} along the {2}", lanes,
                                   lanes == 1 ? "lane" : "lanes", along);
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
