//===- Job.cpp - One pool, as a back end sees it --------------------------===//

#include "Conversion/FromPoolCommon/Job.h"

#include "Dialect/Rules.h"
#include "Support/Tensors.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pool;

MixedWindow pool::getLegalWindow(PoolOpInterface op, const PoolSpec &spec) {
  MixedWindow window = spec.window.getClamped();
  if (!hasRunTimePadRule(op.getWindow()))
    return window;
  for (MixedAxis &axis : window.axes)
    for (Index *pad : {&axis.padBefore, &axis.padAfter})
      *pad = min(*pad, axis.kernel.value_or(1) - 1);
  return window;
}

Job::Job(PoolSpec spec, TypedValue<RankedTensorType> input,
         PoolGeometry geometry)
    : spec(std::move(spec)), input(input), geometry(std::move(geometry)) {
  if (!this->spec.allowsEmpty && !this->spec.allowsEmptyInput)
    return;
  for (auto [index, axis] : llvm::enumerate(this->geometry.axes))
    if (!axis.inputSize.isAtLeast(1) &&
        !this->spec.getLeastInput(index).isAtLeast(1))
      mayBeEmpty = axis.mayBeEmpty = axis.mayMissInput = true;
}

Job Job::read(PoolOpInterface op) {
  PoolSpec spec = PoolSpec::read(op);
  spec.window = getLegalWindow(op, spec);
  PoolGeometry geometry(spec.layout, spec.window,
                        getShape(op.getInput().getType().getShape()));
  return {std::move(spec), op.getInput(), std::move(geometry)};
}

SmallVector<Type, 2> Job::getResultElements() const {
  return llvm::map_to_vector<2>(
      spec.getResultTypes({}, input.getType().getElementType()),
      [](Type type) { return getElementTypeOrSelf(type); });
}
