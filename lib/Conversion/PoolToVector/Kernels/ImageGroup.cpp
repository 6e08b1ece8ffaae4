//===- ImageGroup.cpp - The same window of several images -----------------===//

#include "Conversion/PoolToVector/Kernels/ImageGroup.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include "Conversion/PoolToVector/Memory/Edges.h"
#include "Support/Casts.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

void ImageGroup::forEach(const Planned<FoldPlan> &kernel,
                         function_ref<void(const ImageGroup &)> body) {
  Interval all = kernel.task.images;
  int64_t group = kernel.plan.group;
  emitFor(kernel.b, all, group, [&](Index first) {
    body({kernel, shiftInwards(first, group, all)});
  });
}

StateList ImageGroup::getIdentity() const {
  const FoldPlan &plan = kernel.plan;
  return kernel.getIdentity(
      SmallVector<int64_t>(plan.group, getCarriedLanes(plan.lanes)),
      plan.chains.block);
}

StateList ImageGroup::read(ArrayRef<Index> spatial, Index along) const {
  const FoldPlan &plan = kernel.plan;
  StateList states;
  for (int64_t index : llvm::seq(plan.group))
    llvm::append_range(states,
                       kernel.read(getImage(index), spatial,
                                   {along, plan.lanes}, plan.chains.block));
  return kernel.fit(states, getCarriedLanes(plan.lanes));
}

StateList ImageGroup::reducePairs(
    Interval vectors, function_ref<SmallVector<Index, 3>(Index)> locate) const {
  const FoldPlan &plan = kernel.plan;
  int64_t lanes = plan.lanes, carried = getCarriedLanes(lanes),
          count = llvm::divideCeilSigned(plan.group, 2);
  StateList states;
  for (int64_t first = 0; first < plan.group; first += count) {
    auto add = [&](Index at, ValueRange partial) {
      StateList pairs;
      for (int64_t index : llvm::seq(first, first + count))
        llvm::append_range(pairs,
                           kernel.read(getImage(index), locate(at),
                                       {0, 2 * lanes}, plan.chains.block));
      return kernel.combine({partial, kernel.fit(pairs, 2 * carried)});
    };
    StateList wide =
        emitFold(kernel.b, vectors, 2,
                 kernel.getIdentity(SmallVector<int64_t>(count, 2 * carried),
                                    plan.chains.block),
                 add);
    auto getHalf = [&](int64_t begin) {
      return kernel.shuffle(wide, wide,
                            llvm::to_vector(llvm::seq(begin, begin + carried)));
    };
    llvm::append_range(states, kernel.combine({getHalf(0), getHalf(lanes)}));
  }
  return states;
}

StateList ImageGroup::keepLanes(const StateList &states, Index first,
                                Index count) const {
  Value mask = getLanesWithin(
      kernel.b, llvm::to_vector(llvm::seq(getCarriedLanes(kernel.plan.lanes))),
      {first, first + count},
      getElementTypeOrSelf(states.front()).getIntOrFloatBitWidth());
  return kernel.keepIf(mask, states, kernel.plan.chains.block);
}

StateList ImageGroup::fold(StateList states) const {
  const FoldPlan &plan = kernel.plan;
  int64_t channels = *kernel.view.inner.getConstant();
  int64_t lanes = plan.lanes, count = plan.group;
  states = kernel.widen(kernel.fit(states, lanes), plan.chains.folded);

  // Each step halves the run of lanes that an image has. While there are two
  // vectors, the halves go to neighbouring runs, which is cheap on any CPU.
  for (int64_t run = lanes; run > channels; run /= 2) {
    SmallVector<int64_t> low, high;
    for (int64_t start = 0; start < lanes; start += run)
      for (int64_t source = 0; source < std::min<int64_t>(count, 2); ++source)
        for (int64_t lane : llvm::seq(run / 2)) {
          low.push_back(source * lanes + start + lane);
          high.push_back(low.back() + run / 2);
        }
    ArrayRef<Value> first = states, second = states;
    if (count > 1) {
      first = first.take_front(states.size() / 2);
      second = second.take_back(states.size() / 2);
      count /= 2;
    } else {
      lanes /= 2;
    }
    states = kernel.combine({kernel.shuffle(first, second, low),
                             kernel.shuffle(first, second, high)});
  }
  return states;
}

void ImageGroup::write(ArrayRef<Index> outputs, const StateList &windows,
                       TapLimits limits) const {
  Emitter &b = kernel.b;
  const View &view = kernel.view;
  Values results = kernel.finish(State(ArrayRef(windows)),
                                 kernel.prepare(view.axes, outputs, limits),
                                 limits, firstImage, /*planeStep=*/1);
  int64_t group = kernel.plan.group;
  if (group == 1) {
    kernel.write(firstImage, outputs, 0, results);
    return;
  }

  auto gather = [&](Value tensor, function_ref<Index(Index)> locate) -> Value {
    Values scalars =
        llvm::map_to_vector(llvm::seq(group), [&](int64_t lane) -> Value {
          return tensor::ExtractOp::create(
              b, tensor, b.materialize(locate(getImage(lane))));
        });
    return vector::FromElementsOp::create(
        b, VectorType::get(group, scalars.front().getType()), scalars);
  };
  results.front() = kernel.apply(
      kernel.job.spec.after, results.front(),
      [&](Value tensor) {
        return gather(
            tensor, [&](Index image) { return image % max(view.channels, 1); });
      },
      [&](Value tensor) {
        return gather(tensor, [&](Index image) {
          return view.getDenseOffset(image, outputs);
        });
      });

  auto locate = [&](int64_t lane) {
    return view.getOutputOffset(getImage(lane), outputs);
  };
  Lanes lanes(b, results);
  auto scatter = [&] {
    // Spare lanes are stored first.
    for (int64_t lane : llvm::reverse(llvm::seq(group)))
      kernel.results.write(locate(lane), lanes.slice(lane, 1).getAll());
  };
  Condition isRun = kernel.task.images.getLength() >= group;
  isRun =
      isRun &
      view.getDenseOffset(1, SmallVector<Index, 3>(outputs.size())).equals(1);
  emitIf(
      b, isRun & view.hasDenseResults(),
      [&] { kernel.results.write(locate(0), lanes.getAll()); }, scatter);
}
