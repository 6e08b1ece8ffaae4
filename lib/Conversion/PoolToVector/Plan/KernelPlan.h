//===- KernelPlan.h - How one kernel would do a pool ------------*- C++ -*-===//
//
// Planning is a pure function of a pool's static facts. The planner asks every
// kernel for a plan, and takes the cheapest.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_KERNELPLAN_H
#define TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_KERNELPLAN_H

#include "Conversion/FromPoolCommon/Job.h"
#include "Conversion/PoolToVector/Memory/Chunks.h"
#include "Conversion/PoolToVector/Memory/View.h"
#include "Reductions/Reduction.h"
#include "Support/Target.h"
#include <functional>

namespace mlir::pool {

struct Kernel;

/// The static facts of a pool, from which a kernel plans.
struct Problem {
  /// The bits of a lane, and the lanes of a vector, of a state within `limits`.
  int64_t getLaneBits(TapLimits limits) const {
    return reduction.getLaneType(limits).getIntOrFloatBitWidth();
  }
  int64_t getLanes(TapLimits limits) const;
  /// The bytes of one lane of such a state.
  int64_t getStateBytes(TapLimits limits) const;
  TapLimits getWindowLimits() const { return TapLimits::of(view.axes); }
  /// The number of values in a state.
  int64_t countParts() const { return llvm::size(reduction.getIdentities({})); }
  /// How many states a kernel may keep live.
  int64_t countLiveStates() const;
  /// The mean number of channels in a vector of at most `lanes` that covers
  /// them.
  double countUsefulLanes(int64_t lanes) const;
  /// The number of channels, or a guess at it.
  double estimateChannels() const;
  /// Whether a vector may hold several pixels, and one pixel does not fill it.
  bool hasFewChannels() const;
  /// The bytes of an element, and of a pixel, of the input.
  int64_t getElementBytes() const {
    return llvm::divideCeilSigned(job.input.getType().getElementTypeBitWidth(),
                                  8);
  }
  Index getPixelBytes() const { return view.inner * getElementBytes(); }
  /// Whether a load surely reaches that many `pixels` past its pointer.
  bool isNear(Index pixels) const {
    return (pixels * getPixelBytes()).isAtMost(target.memory.nearBytes);
  }
  /// The registers that a loop has for pointers to the input, and how many of
  /// `pointers` get none.
  int64_t countPointers() const;
  double countSpilled(double pointers) const {
    return std::max<double>(pointers - static_cast<double>(countPointers()), 0);
  }
  /// Whether `instructions` are within the target's budget for code.
  bool fits(int64_t instructions) const {
    return instructions <= target.budgets.instructions;
  }
  /// About how many instructions finish and store one vector.
  int64_t countFinishing() const;
  /// The tail for a kernel of `instructions`. A shorter one about doubles them.
  Tail chooseTail(int64_t instructions) const {
    return fits(4 * instructions) ? Tail::Shorter : Tail::Shared;
  }
  /// About `lanes` lanes that hold a whole number of pixels.
  int64_t roundToPixels(int64_t lanes) const;

  const Job &job;
  const Reduction &reduction;
  View view;
  Target target;
};

/// What must hold at run time for a kernel to be used.
struct Need {
  /// Follows "given".
  std::string text;
  std::function<Condition(const View &)> isMet;
  /// Whether only inputs that are too small to be worth a kernel fail it.
  bool failsOnlyWhenTiny = false;
};

/// The units in which a kernel's work can be shared among threads.
struct Grain {
  /// Images that go together. With several, no image is cut.
  int64_t images = 1;
  /// Outputs along the first axis that go together.
  int64_t outputs = 1;
  /// If this is not 0, it is the channels that are cut, in units of this.
  int64_t channels = 0;
};

/// Each kernel derives its own plan from this.
struct KernelPlan {
  virtual ~KernelPlan() = default;

  /// Fills the results of the kernel's task.
  virtual void emit(const Kernel &kernel) const = 0;

  /// Adds the need that a row has at least `count` windows.
  void needWindows(int64_t count);
  /// For a kernel whose scratch holds a window of `extent`. A few very wide
  /// windows are better reduced one by one, with no scratch.
  void needManyIfWide(int64_t extent);

  Condition isUsable(const View &view) const;
  std::string describe() const;

  StringRef name;
  /// How it blocks its work, and what about the pool it suits.
  std::string blocking;
  StringRef reason;
  /// Estimates of what it does for one output, and of its size in instructions.
  Work work;
  int64_t instructions = 0;
  /// A bound on its scratch.
  Index scratchBytes = 0;
  SmallVector<Need, 2> needs;
  /// None if it runs on one thread.
  std::optional<Grain> grain = Grain();
};

/// Gives null if the kernel cannot compute the pool. What it does badly is much
/// work, and the planner's to judge.
using PlanFn = std::unique_ptr<KernelPlan>(const Problem &);

/// As in "16 lanes along the channels, 2 vectors at a time, 4x1 windows
/// together".
std::string describeBlocking(int64_t lanes, StringRef along,
                             int64_t vectors = 1, int64_t height = 1,
                             int64_t width = 1);

/// For estimates of work: the taps that a window has along `axis`, and the
/// elements from one window to the next. Where they are not known, each is a
/// guess.
double estimateTaps(const AxisGeometry &axis);
double estimateStride(const AxisGeometry &axis);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_POOLTOVECTOR_PLAN_KERNELPLAN_H
