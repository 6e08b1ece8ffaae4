//===- Job.cpp - One pool, as a back end sees it --------------------------===//

#include "Conversion/FromPoolCommon/Job.h"

#include "Dialect/Rules.h"
#include "Support/Tensors.h"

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

Job Job::read(PoolOpInterface op) {
  PoolSpec spec = PoolSpec::read(op);
  return {spec, op.getInput(),
          PoolGeometry(spec.layout, getLegalWindow(op, spec),
                       getShape(op.getInput().getType().getShape()))};
}
