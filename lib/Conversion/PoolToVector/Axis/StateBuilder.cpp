//===- StateBuilder.cpp - A reduction on several vectors ------------------===//

#include "Conversion/PoolToVector/Axis/StateBuilder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

StateList StateBuilder::getIdentity(ArrayRef<int64_t> lanes,
                                    TapLimits limits) const {
  StateList identity;
  for (int64_t length : lanes)
    llvm::append_range(identity, reduction.getIdentity(b, limits, length));
  return identity;
}

StateList StateBuilder::combine(ArrayRef<StateList> lists) const {
  if (lists.size() == 1)
    return lists.front();
  StateList combined;
  for (size_t index : llvm::seq(countStates(lists.front())))
    llvm::append_range(
        combined, reduction.combine(
                      b, llvm::map_to_vector(lists, [&](const StateList &list) {
                        return getState(list, index);
                      })));
  return combined;
}

StateList StateBuilder::widen(ArrayRef<Value> list, TapLimits limits) const {
  StateList wide;
  for (size_t index : llvm::seq(countStates(list)))
    llvm::append_range(wide, reduction.widen(b, getState(list, index), limits));
  return wide;
}

StateList StateBuilder::keepIf(Value keep, ArrayRef<Value> list,
                               TapLimits limits) const {
  StateList kept(list);
  if (!keep)
    return kept;
  SmallVector<TypedAttr, 2> identities = reduction.getIdentities(limits);
  for (auto [index, value] : llvm::enumerate(kept))
    value = b.emit<arith::SelectOp>(
        keep, value, b.constant(value.getType(), identities[index % parts]));
  return kept;
}

StateList StateBuilder::shuffle(ArrayRef<Value> first, ArrayRef<Value> second,
                                ArrayRef<int64_t> lanes) const {
  StateList picked;
  for (auto [left, right] : llvm::zip_equal(first, second))
    picked.push_back(b.emit<vector::ShuffleOp>(left, right, lanes));
  return picked;
}

StateList StateBuilder::fit(ArrayRef<Value> list, int64_t lanes) const {
  int64_t size = cast<VectorType>(list.front().getType()).getNumElements();
  return shuffle(list, list,
                 llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
                   // The bits of every lane are looked at, if they are tracked.
                   return lane < size || reduction.tracksBits()
                              ? lane % size
                              : vector::ShuffleOp::kPoisonIndex;
                 }));
}
