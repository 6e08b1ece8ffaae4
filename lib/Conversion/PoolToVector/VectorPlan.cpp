//===- VectorPlan.cpp - Which kernel, and how it blocks -------------------===//

#include "Conversion/PoolToVector/VectorPlan.h"

#include "Conversion/FromPoolCommon/IntegerAverage.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pool;

/// Fewer channels than this fill the vectors of no CPU.
static constexpr int64_t kFewChannels = 4;
/// Past this stride along a row, too many of the lanes would be thrown away.
static constexpr int64_t kMaxRowStride = 4;
/// The most taps for which sharing them within a tile is sharing enough.
static constexpr int64_t kMaxSmallWindow = 16;

/// Tile: the most taps along an axis of a window that is held in registers.
static constexpr int64_t kMaxTileTaps = 4;
/// Rows often fall on the same cache sets, of which each has about 8 ways.
static constexpr int64_t kMaxTileInputRows = 7;
/// More windows together share more taps, but no longer fit the registers.
static constexpr int64_t kMaxSpan = 4;
/// The taps that only some of a span's windows have are unrolled, and there are
/// more of them with every step of the stride.
static constexpr int64_t kMaxSharedStride = 4;
static constexpr int64_t kMaxUnrolled = 16;

/// Strip: a deeper slab reads longer runs, and a shallower one is smaller.
static constexpr int64_t kMaxSlabVectors = 8;
/// Strip and Line: the scratch should stay in the second cache.
static constexpr int64_t kScratchBytes = int64_t{128} * 1024;
/// The widest window whose columns fit that, in pixels and in elements.
static constexpr int64_t kMaxStripExtent = 256, kMaxLineExtent = 1024;
/// Line: the outputs of a row at a time, and the most runs in the last step.
static constexpr int64_t kLineTile = 1024, kMaxTopRuns = 7;

/// Loop: vectors side by side hide the latency of each step, and read runs that
/// are long enough to be prefetched.
static constexpr int64_t kLoopGroup = 8;
/// Fold: the planes whose windows are folded into one vector.
static constexpr int64_t kFoldGroup = 8;
/// The most taps in a block that is summed in narrow lanes, and the most along
/// the innermost loop where that is not known to be short.
static constexpr int64_t kMaxChain = 128, kOpenChain = 16;

/// Roll: the most taps along an axis, and the most loads for one vector.
static constexpr int64_t kMaxRollTaps = 7, kMaxRollLoads = 16;
/// A sum takes fewer instructions and registers for a tap than a max does.
static constexpr int64_t kMaxRollSumTaps = 9;
/// It goes down this many input bytes before it moves across.
static constexpr int64_t kRollBytes = int64_t{16} * 1024;

Condition Needs::areMet(const View &view) const {
  Condition met = coversPlanes ? view.coversPlanes() : true;
  met = met & (view.getImageSize() >= leastImage);
  met = met & (view.getInputSize() >= leastInput);
  if (isCompact)
    met = met & (view.getColumns().inputSize <= VectorPlan::kMaxSweepRow) &
          (view.getDepth().kernel * view.getRows().kernel <=
           VectorPlan::kMaxSweepTaps);
  return hasSmallPlanes ? met & (view.getPlaneSize() < kMaxWindowValue) : met;
}

/// Whether the taps of `axis` are at offsets that are known at compile time.
static bool isRegular(const AxisGeometry &axis) {
  return !axis.isAdaptive && axis.kernel.getConstant() &&
         axis.stride.getConstant() && axis.dilation.getConstant();
}

static bool hasAtMost(const AxisGeometry &axis, int64_t taps) {
  return isRegular(axis) && axis.kernel.isAtMost(taps);
}

/// Whether neighbouring windows along `axis` have taps in common.
static bool overlaps(const AxisGeometry &axis) {
  return isRegular(axis) && (axis.kernel - axis.stride).isAtLeast(1) &&
         !axis.outputSize.is(1);
}

/// How many windows along `axis`, up to `limit`, are worth reducing together.
static int64_t getSpanLength(const AxisGeometry &axis, Index limit) {
  if (!overlaps(axis) || !axis.dilation.is(1) ||
      !axis.stride.isAtMost(kMaxSharedStride))
    return 1;
  // Far apart, windows share too little to be worth the registers.
  if (axis.stride.isAtLeast(3))
    limit = min(limit, ceilDiv(axis.kernel, axis.stride));
  return min(limit, axis.outputSize).getBounds().high;
}

std::pair<AxisGeometry, AxisGeometry> pool::getTileAxes(const View &view) {
  if (view.axes.size() == 1)
    return {view.getColumns(), AxisGeometry()};
  return {view.getRows(), view.getColumns()};
}

bool pool::carriesRows(const AxisGeometry &rows) {
  return overlaps(rows) && rows.stride.is(1) && !rows.mayMissInput;
}

int64_t pool::countLevels(int64_t kernel) {
  return kernel <= kMaxTopRuns ? 0
                               : 1 + countLevels(kernel / VectorPlan::kRadix);
}

namespace {

class Planner {
public:
  Planner(const Reduction &reduction, View view, int64_t vectorBits)
      : reduction(reduction), view(std::move(view)), vectorBits(vectorBits),
        window(TapLimits::of(this->view.axes)),
        parts(static_cast<int64_t>(reduction.getIdentities({}).size())) {}

  /// A kernel for any size, after any better one for some.
  SmallVector<KernelPlan, 2> choose() const;

private:
  int64_t getLaneBits(TapLimits limits) const {
    return reduction.getLaneType(limits).getIntOrFloatBitWidth();
  }
  int64_t getLanes(TapLimits limits) const {
    return vectorBits / getLaneBits(limits);
  }
  /// About `lanes` lanes that hold a whole number of pixels.
  int64_t roundToPixels(int64_t lanes) const;
  Chains planChains(ArrayRef<int64_t> maxCounts, int64_t lanesFolded) const;
  SmallVector<int64_t, 3> getMaxCounts() const;

  bool hasFewChannels() const;
  std::optional<KernelPlan> planTile() const;
  std::optional<KernelPlan> planStrip() const;
  KernelPlan planLoop() const;
  std::optional<KernelPlan> planRoll() const;
  std::optional<KernelPlan> planLine() const;
  std::optional<KernelPlan> planSweep() const;
  std::optional<KernelPlan> planFold() const;
  bool canRunAlongRows() const;

  const Reduction &reduction;
  View view;
  int64_t vectorBits;
  TapLimits window;
  /// The values in a state.
  int64_t parts;
};

} // namespace

int64_t Planner::roundToPixels(int64_t lanes) const {
  int64_t channels = *view.inner.getConstant();
  return channels * static_cast<int64_t>(
                        llvm::PowerOf2Ceil(llvm::divideCeil(lanes, channels)));
}

SmallVector<int64_t, 3> Planner::getMaxCounts() const {
  return llvm::map_to_vector<3>(view.axes, [](const AxisGeometry &axis) {
    return TapLimits::of(axis).taps;
  });
}

Chains Planner::planChains(ArrayRef<int64_t> maxCounts,
                           int64_t lanesFolded) const {
  Chains chains;
  TapLimits whole, blocks;
  for (auto [fromEnd, count] : llvm::enumerate(llvm::reverse(maxCounts))) {
    int64_t size = std::min(count, kMaxChain / chains.block.taps);
    if (fromEnd == 0 && maxCounts.size() > 1 && count > kMaxChain)
      size = kOpenChain;
    chains.blockSizes.insert(chains.blockSizes.begin(), size);
    chains.block = chains.block.times(size).inOneChain();
    whole = whole.times(count).inOneChain();
    blocks = blocks.times(llvm::divideCeilSigned(count, size)).inOneChain();
  }
  if (reduction.getLaneType(whole) == reduction.getLaneType(chains.block)) {
    chains = {{}, whole, {}, {}};
    blocks = {};
  }
  chains.folded = {std::min(chains.block.taps * lanesFolded, window.taps),
                   chains.block.steps + llvm::Log2_64_Ceil(lanesFolded)};
  chains.window = {window.taps, chains.folded.steps + blocks.steps};
  return chains;
}

std::optional<KernelPlan> Planner::planTile() const {
  auto [down, across] = getTileAxes(view);
  bool isSmall =
      hasAtMost(down, kMaxTileTaps) && hasAtMost(across, kMaxTileTaps);
  // Where only the windows of a column overlap, a tile shares all there is.
  if (!isRegular(view.getDepth()) ||
      (!isSmall && (!overlaps(down) || !isRegular(across) || overlaps(across))))
    return std::nullopt;
  KernelPlan plan = {KernelKind::Tile, isSmall
                                           ? "the window is small"
                                           : "windows overlap along one axis"};
  plan.lanes = getLanes(TapLimits::of(across));
  plan.maxUnrolled = across.kernel.is(1) ? kMaxUnrolled / parts : kMaxTileTaps;
  Index limit = kMaxSpan / parts;
  if (isSmall)
    limit = min(limit, (kMaxTileInputRows - down.kernel) / down.stride + 1);
  plan.height = getSpanLength(down, limit);
  return plan;
}

std::optional<KernelPlan> Planner::planStrip() const {
  const AxisGeometry &columns = view.getColumns();
  // With a factor in common, the stride and the dilation skip columns.
  if (view.axes.size() == 1 || !overlaps(columns) ||
      !columns.getExtent().isAtMost(kMaxStripExtent) ||
      std::gcd(*columns.stride.getConstant(), *columns.dilation.getConstant()) >
          1)
    return std::nullopt;
  KernelPlan plan = {KernelKind::Strip, "large windows overlap"};
  TapLimits vertical = TapLimits::of(ArrayRef(view.axes).drop_back());
  plan.lanes = getLanes(vertical);
  plan.maxUnrolled = kMaxUnrolled / parts / parts;
  plan.height = getSpanLength(view.getRows(), kMaxSpan / parts);
  plan.width = getSpanLength(columns, kMaxSpan / parts);

  // A tile is at least twice the window, so that little is reduced twice.
  int64_t extent = *columns.getExtent().getConstant();
  int64_t room = kScratchBytes / (plan.height * parts * vectorBits / 8);
  plan.group = min(ceilDiv(view.inner, plan.lanes),
                   clamp(room / (2 * extent), 1, kMaxSlabVectors))
                   .getBounds()
                   .high;
  plan.group = std::max<int64_t>(plan.group, 1);
  int64_t outputs = std::max(room / plan.group - extent, extent) /
                    *columns.stride.getConstant();
  plan.tile = std::max<int64_t>(outputs / plan.width, 1) * plan.width;
  return plan;
}

KernelPlan Planner::planLoop() const {
  KernelPlan plan = {KernelKind::Loop, "it takes any window"};
  plan.chains = planChains(getMaxCounts(), /*lanesFolded=*/1);
  plan.lanes = getLanes(plan.chains.block);
  plan.group = kLoopGroup / parts;
  return plan;
}

bool Planner::canRunAlongRows() const {
  const AxisGeometry &columns = view.getColumns();
  return isRegular(columns) && columns.stride.isAtMost(kMaxRowStride) &&
         !columns.outputSize.is(1);
}

std::optional<KernelPlan> Planner::planRoll() const {
  const AxisGeometry &columns = view.getColumns(), rows = view.getRows();
  int64_t maxTaps = reduction.isIdempotent() ? kMaxRollTaps : kMaxRollSumTaps;
  if (!canRunAlongRows() ||
      llvm::any_of(view.axes, [&](const AxisGeometry &axis) {
        return !hasAtMost(axis, maxTaps);
      }))
    return std::nullopt;
  bool isStrided = !columns.stride.is(1);
  // Whole pixels make long or odd vectors, which LLVM takes apart where
  // masks and borders carry them from block to block.
  if (isStrided && !view.inner.is(1) &&
      !llvm::all_of(view.axes, std::mem_fn(&AxisGeometry::isAlwaysInside)))
    return std::nullopt;
  Index loads = view.getDepth().kernel * (carriesRows(rows) ? 1 : rows.kernel) *
                (isStrided ? columns.stride : columns.kernel) * parts;
  if (!loads.isAtMost(kMaxRollLoads))
    return std::nullopt;

  KernelPlan plan = {KernelKind::Roll, "the window is small"};
  // A row may be half a vector long, or less in a narrow type.
  SmallVector<int64_t, 3> lengths = {getLanes(window)};
  while (lengths.back() > (lengths.size() == 1 ? 4 : 16) && lengths.size() < 3)
    lengths.push_back(lengths.back() / 2);
  if (isStrided)
    for (int64_t &length : lengths)
      length = roundToPixels(length);
  lengths.erase(llvm::unique(lengths), lengths.end());
  plan.lanes = lengths.front();
  llvm::append_range(plan.tailLanes, llvm::drop_begin(lengths));
  // Under a stride, the taps are shuffled out of two loads.
  if (isStrided && !((columns.getExtent() - columns.stride) * view.inner -
                     columns.stride * lengths.back())
                        .isAtMost(0))
    return std::nullopt;
  plan.needs.leastInput = plan.lanes * *columns.stride.getConstant();
  plan.tile = kRollBytes * 8 / getLaneBits(window);
  return plan;
}

std::optional<KernelPlan> Planner::planLine() const {
  const AxisGeometry &columns = view.getColumns();
  if (!canRunAlongRows() ||
      !(columns.getExtent() * view.inner).isAtMost(kMaxLineExtent) ||
      window.taps > IntegerAverage::kMaxTapsByLane)
    return std::nullopt;
  KernelPlan plan = {KernelKind::Line, "windows are large or padded"};
  plan.lanes = getLanes(window);
  plan.maxUnrolled = kMaxUnrolled / parts / parts;
  plan.height = getSpanLength(view.getRows(), kMaxSpan / parts);
  plan.tile = *ceilDiv(kLineTile, columns.stride * view.inner).getConstant();
  return plan;
}

std::optional<KernelPlan> Planner::planSweep() const {
  const AxisGeometry &columns = view.getColumns();
  bool skipsColumns =
      !columns.isAdaptive && (columns.stride - columns.kernel).isAtLeast(1);
  if (view.axes.size() == 1 || !view.inner.is(1) || !columns.dilation.is(1) ||
      columns.outputSize.is(1) || skipsColumns)
    return std::nullopt;
  KernelPlan plan = {KernelKind::Sweep, "irregular windows cover the rows"};
  TapLimits limits = {std::min(window.taps, VectorPlan::kMaxSweepRow *
                                                VectorPlan::kMaxSweepTaps)};
  plan.lanes = std::clamp<int64_t>(getLanes(limits) / 2, 1, kFoldGroup);
  limits.steps = VectorPlan::kMaxSweepTaps +
                 (VectorPlan::kMaxSweepRow / plan.lanes) +
                 llvm::Log2_64(plan.lanes);
  plan.chains = {{}, limits, limits, limits};
  plan.group = std::min(kFoldGroup / parts, plan.lanes);
  plan.needs.isCompact = true;
  return plan;
}

std::optional<KernelPlan> Planner::planFold() const {
  const AxisGeometry &columns = view.getColumns();
  KernelPlan plan = {KernelKind::Fold, "windows are wide or far apart"};
  // Half a vector suits narrow windows, and leaves registers for more planes.
  TapLimits chain = TapLimits().times(std::min(kMaxChain, window.taps));
  plan.lanes = roundToPixels(std::max<int64_t>(getLanes(chain) / 2, 1));
  int64_t pixels = plan.lanes / *view.inner.getConstant();
  if (!columns.dilation.is(1) ||
      (!view.inner.is(1) && columns.kernel.isAtMost(pixels - 1)))
    return std::nullopt;
  SmallVector<int64_t, 3> counts = getMaxCounts();
  counts.back() = llvm::divideCeilSigned(counts.back(), pixels);
  plan.chains = planChains(counts, pixels);
  plan.group = view.inner.is(1) ? std::min(kFoldGroup / parts, pixels) : 1;
  plan.needs.leastImage = plan.lanes;
  return plan;
}

bool Planner::hasFewChannels() const {
  // Lanes for indices must each be a position of their own.
  if (view.inner.is(1) || reduction.getPositionType())
    return view.inner.is(1);
  // Running along a row costs nothing at stride 1. Otherwise it costs shuffles,
  // which pay only where the channels fill less than a quarter of a vector.
  int64_t enough = getLanes(TapLimits::of(view.getRows()));
  if (!view.getColumns().stride.is(1))
    enough = std::max(enough / 4, std::min(enough, kFewChannels));
  return view.inner.getConstant() && view.inner.isAtMost(enough - 1);
}

SmallVector<KernelPlan, 2> Planner::choose() const {
  SmallVector<KernelPlan, 2> plans;
  std::optional<KernelPlan> plan;
  auto consider = [&](std::optional<KernelPlan> (Planner::*planKernel)()
                          const) {
    if (!plan)
      plan = (this->*planKernel)();
  };
  if (hasFewChannels()) {
    consider(&Planner::planRoll);
    consider(&Planner::planLine);
    if (std::optional<KernelPlan> sweep = plan ? std::nullopt : planSweep())
      plans.push_back(*sweep);
    consider(&Planner::planFold);
  }
  consider(&Planner::planTile);
  consider(&Planner::planStrip);
  plans.push_back(plan ? *plan : planLoop());
  return plans;
}

std::optional<StringRef> pool::findUnsupported(const Job &job) {
  if (job.getElementType().isFloat(8))
    return "8-bit floats";
  if (const auto *average = job.spec.getIf<AverageOptions>();
      average && average->truncates)
    return "a truncating average";
  return std::nullopt;
}

VectorPlan pool::planVector(const Job &job, int64_t vectorBits) {
  if (getProduct(job.geometry.inputShape).is(0) ||
      getProduct(job.geometry.outputShape).is(0))
    return {{{KernelKind::Scalar, "there is nothing to reduce"}}};
  View view = View::get(job);
  std::unique_ptr<Reduction> reduction = createVectorReduction(job);
  SmallVector<KernelPlan, 3> candidates;
  // TOSA spells a global pool as a large window that fits once, which shows
  // only at run time if a size is dynamic.
  if (!view.coversPlanes().isTrue() &&
      TapLimits::of(ArrayRef(view.axes).take_back(2)).taps > kMaxSmallWindow) {
    candidates.push_back(
        Planner(*reduction, view.mergePlanes(), vectorBits).choose().back());
    candidates.back().needs.coversPlanes = true;
  }
  candidates.append(Planner(*reduction, view, vectorBits).choose());

  VectorPlan plan;
  for (KernelPlan &kernel : candidates) {
    kernel.needs.hasSmallPlanes =
        static_cast<bool>(reduction->getPositionType());
    if (job.mayPadNothing)
      kernel.needs.leastImage = std::max<int64_t>(kernel.needs.leastImage, 1);
    Condition isUsable = kernel.needs.areMet(view);
    if (!isUsable.isFalse())
      plan.kernels.push_back(kernel);
    if (isUsable.isTrue())
      return plan;
  }
  plan.kernels.push_back({KernelKind::Scalar, "it takes any size"});
  return plan;
}
