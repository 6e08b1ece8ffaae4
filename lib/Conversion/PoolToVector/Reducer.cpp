//===- Reducer.cpp - A reduction on several vectors -----------------------===//

#include "Conversion/PoolToVector/Reducer.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

Bundle Reducer::getIdentity(ArrayRef<int64_t> lanes, Tally tally) const {
  Bundle identity;
  for (int64_t length : lanes)
    llvm::append_range(identity, reduction.getIdentity(b, tally, length));
  return identity;
}

Bundle Reducer::combine(ArrayRef<Bundle> bundles) const {
  if (bundles.size() == 1)
    return bundles.front();
  Bundle combined;
  for (size_t index : llvm::seq(countStates(bundles.front())))
    llvm::append_range(
        combined, reduction.combine(b, llvm::map_to_vector(
                                           bundles, [&](const Bundle &bundle) {
                                             return getState(bundle, index);
                                           })));
  return combined;
}

Bundle Reducer::widen(ArrayRef<Value> bundle, Tally tally) const {
  Bundle wide;
  for (size_t index : llvm::seq(countStates(bundle)))
    llvm::append_range(wide,
                       reduction.widen(b, getState(bundle, index), tally));
  return wide;
}

Bundle Reducer::keepIf(Value keep, ArrayRef<Value> bundle, Tally tally) const {
  Bundle kept(bundle);
  if (!keep)
    return kept;
  SmallVector<TypedAttr, 2> identities = reduction.getIdentities(tally);
  for (auto [index, value] : llvm::enumerate(kept))
    value = b.emit<arith::SelectOp>(
        keep, value, b.constant(value.getType(), identities[index % parts]));
  return kept;
}

Bundle Reducer::shuffle(ArrayRef<Value> first, ArrayRef<Value> second,
                        ArrayRef<int64_t> lanes) const {
  Bundle picked;
  for (auto [left, right] : llvm::zip_equal(first, second))
    picked.push_back(b.emit<vector::ShuffleOp>(left, right, lanes));
  return picked;
}

Bundle Reducer::reduceInChains(
    const Chains &chains, ArrayRef<Interval> ranges, ArrayRef<int64_t> lanes,
    function_ref<Bundle(ArrayRef<Interval>)> reduceBlock) const {
  if (chains.blockSizes.empty())
    return widen(reduceBlock(ranges), chains.window);

  auto addBlock = [&](ArrayRef<Index> firsts, ValueRange total) {
    SmallVector<Interval, 3> block;
    for (auto [first, size, range] :
         llvm::zip_equal(firsts, chains.blockSizes, ranges))
      block.push_back(
          {first, size.is(1) ? first + 1 : min(first + size, range.end)});
    return combine({total, widen(reduceBlock(block), chains.window)});
  };
  return emitFoldNest(b, ranges, getIdentity(lanes, chains.window), addBlock,
                      chains.blockSizes);
}
