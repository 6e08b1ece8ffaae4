//===- ChainCost.cpp - Choosing the cheapest chain of named ops -----------===//
//
// The unit of cost is one tap of a named op that is vectorized. The prices
// were measured in IREE, as the benchmark's section `iree` does.
//
//===----------------------------------------------------------------------===//

#include "Conversion/PoolToLinalg/ChainCost.h"
#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// Up to this many taps along each axis, and in all, a window is one op.
static constexpr int64_t kMaxShortAxis = 8, kMaxShortWindow = 64;
/// Filling, writing and reading one element of a stage.
static constexpr double kCostOfStage = 12;
/// Slicing and starting one more named op, for each element.
static constexpr double kCostOfTerm = 1;
/// One tap of a window along one axis, which gets shorter vectors.
static constexpr double kCostInRow = 2;
/// One tap of a named op that stays scalar.
static constexpr double kCostInScalars = 15;
/// The most taps that are vectorized in a window along the innermost axis.
static constexpr int64_t kMaxTapsInRow = 8;
/// The same across a window of several axes. At some static widths of the
/// result, only the lower limit holds.
static constexpr int64_t kMaxTapsAcross = 8, kSureTapsAcross = 3;
/// At dynamic sizes, a window of several axes is slower below this.
static constexpr double kChannelsForFullVectors = 128;
/// How much cheaper a chain must be than one op, to be worth its memory.
static constexpr double kLeastGain = 1.25;

static double getMost(Index number) {
  return static_cast<double>(number.getBounds().high);
}

TapLimits pool::getLimits(ArrayRef<AxisGeometry> axes, const Chain &chain) {
  TapLimits limits = TapLimits::of(axes);
  Index steps = 0;
  for (const Stage &stage : chain) {
    steps = steps + stage.countTaps().getBounds().high - 1;
  }
  // Adding a zero of the padding rounds nothing.
  return {limits.taps, std::min(limits.taps - 1, steps.getBounds().high)};
}

namespace {

/// How a window of several axes fares.
struct BlockPrice {
  int64_t maxAcross;
  double costOfTap;
};

} // namespace

static BlockPrice getBlockPrice(ArrayRef<AxisGeometry> axes, Index channels) {
  if (axes.back().outputSize.getConstant())
    return {kSureTapsAcross, 1};
  // With no static size to share among threads, IREE shares out the channels.
  return {kMaxTapsAcross,
          std::clamp(kChannelsForFullVectors / getMost(channels), 1.0,
                     kCostInScalars)};
}

static double getCostOfTap(const Stage &stage, const Term &term,
                           BlockPrice block) {
  Index across = stage.countTapsAcross(term), all = term.countTaps();
  if (all.is(1))
    return 1;
  if ((all - across).is(0))
    return across.isAtMost(kMaxTapsInRow) ? kCostInRow : kCostInScalars;
  return !across.is(1) && across.isAtMost(block.maxAcross) ? block.costOfTap
                                                           : kCostInScalars;
}

static double getCost(const Chain &chain, BlockPrice block) {
  // A chain must beat one op even where that op is lucky.
  if (chain.size() == 1)
    block.maxAcross = kMaxWindowValue;
  double cost = 0;
  for (const Stage &stage : chain) {
    double each = kCostOfStage;
    for (const Term &term : stage.terms)
      each += kCostOfTerm +
              getMost(term.countTaps()) * getCostOfTap(stage, term, block);
    for (Index size : stage.sizes)
      each *= getMost(size);
    cost += each;
  }
  return cost;
}

/// `axis`, with likely numbers in place of its dynamic sizes. Nothing that is
/// computed from it is emitted.
static AxisGeometry guessSizes(AxisGeometry axis) {
  constexpr int64_t kLikelySize = 32;
  Bounds kernel = axis.kernel.getBounds();
  axis.kernel = axis.kernel.getConstant().value_or(kLikelySize);
  if (!axis.outputSize.getConstant())
    axis.outputSize = max(axis.getExtent() / axis.stride, kLikelySize);
  axis.padBefore = std::min(axis.padBefore.getBounds().high, kLikelySize);
  axis.overhang = 0;
  axis.inputSize = axis.getStart(axis.outputSize - 1) + axis.getExtent();
  axis.kernel = Index::unknown(kernel);
  return axis;
}

WindowSplit pool::chooseSplit(ArrayRef<AxisGeometry> axes, Index channels,
                              const Reduction &reduction) {
  // A run-time kernel with no bound gives no reason to split.
  auto known = llvm::map_to_vector(axes, [](const AxisGeometry &axis) {
    return axis.kernel.isAtMost(kMaxWindowValue - 1)
               ? axis.kernel.getBounds().high
               : 1;
  });
  if (*llvm::max_element(known) <= kMaxShortAxis &&
      std::accumulate(known.begin(), known.end(), int64_t{1},
                      std::multiplies()) <= kMaxShortWindow)
    return {};

  // Shorter chains of additions may let a sum do without `f64`, which counts
  // for more than any cost.
  using Rank = std::pair<unsigned, double>;
  auto likely = llvm::map_to_vector<3>(axes, guessSizes);
  auto getRank = [&](const WindowSplit &split) -> Rank {
    Chain chain = buildChain(likely, split, reduction.isIdempotent());
    if (chain.empty())
      return {std::numeric_limits<unsigned>::max(), 0};
    return {reduction.isIdempotent()
                ? 0
                : reduction.getLaneType(getLimits(axes, chain))
                      .getIntOrFloatBitWidth(),
            getCost(chain, getBlockPrice(axes, channels))};
  };

  WindowSplit best;
  Rank whole = getRank(best),
       bestRank = {whole.first, whole.second / kLeastGain};
  for (bool isJoint : {true, false}) {
    WindowSplit split = {SmallVector<AxisSplit, 3>(axes.size()), isJoint};
    Rank rank = isJoint ? whole : getRank(split);
    // Split one axis at a time, from the innermost, with the others as they
    // are.
    for (size_t axis : llvm::reverse(llvm::seq(axes.size()))) {
      WindowSplit tried = split;
      int64_t taps = axes[axis].kernel.getConstant().value_or(1);
      for (unsigned numStages = 2; taps >> numStages; ++numStages)
        for (bool isFineFirst : {false, true}) {
          if (isFineFirst && axes[axis].stride.is(1))
            continue;
          tried.axes[axis] = {numStages, isFineFirst};
          if (Rank other = getRank(tried); other < rank)
            std::tie(split, rank) = std::pair(tried, other);
        }
    }
    if (rank < bestRank)
      std::tie(best, bestRank) = std::pair(split, rank);
  }
  return best;
}
