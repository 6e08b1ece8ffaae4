//===- Chains.cpp - Long sums, a block at a time --------------------------===//

#include "Conversion/PoolToVector/Axis/Chains.h"

using namespace mlir;
using namespace mlir::pool;

/// The taps of a block along the innermost loop, where that is not known to be
/// short.
static constexpr int64_t kOpenChain = 16;

SmallVector<int64_t, 3> pool::getMaxTaps(ArrayRef<AxisGeometry> axes) {
  return llvm::map_to_vector<3>(
      axes, [](const AxisGeometry &axis) { return TapLimits::of(axis).taps; });
}

Chains Chains::plan(const Reduction &reduction, TapLimits window,
                    ArrayRef<int64_t> maxCounts, int64_t lanesFolded) {
  Chains chains;
  TapLimits whole, blocks;
  for (auto [fromEnd, count] : llvm::enumerate(llvm::reverse(maxCounts))) {
    int64_t size = std::min(count, kMaxTaps / chains.block.taps);
    if (fromEnd == 0 && maxCounts.size() > 1 && count > kMaxTaps)
      size = kOpenChain;
    // Blocks of one length can be unrolled.
    for (int64_t even = size; 2 * even > size; --even)
      if (count % even == 0) {
        size = even;
        break;
      }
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

StateList
Chains::reduce(const StateBuilder &builder, ArrayRef<Interval> ranges,
               ArrayRef<int64_t> lanes,
               function_ref<StateList(ArrayRef<Interval>)> reduceBlock) const {
  if (blockSizes.empty())
    return builder.widen(reduceBlock(ranges), window);

  auto addBlock = [&](ArrayRef<Index> firsts, ValueRange total) {
    SmallVector<Interval, 3> block;
    for (auto [first, size, range] :
         llvm::zip_equal(firsts, blockSizes, ranges))
      block.push_back({first, (range.getLength() % size).is(0)
                                  ? first + size
                                  : min(first + size, range.end)});
    return builder.combine({total, builder.widen(reduceBlock(block), window)});
  };
  return emitFoldNest(builder.b, ranges, builder.getIdentity(lanes, window),
                      addBlock, blockSizes);
}
