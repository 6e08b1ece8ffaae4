//===- Explain.cpp - What the option `explain` says of a fusion -----------===//

#include "Support/Explain.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pool;

std::string pool::describeOp(Operation *op) {
  StringRef name = op->getName().getStringRef();
  SetVector<StringRef> steps;
  if (name == "linalg.generic" || name == "linalg.map")
    for (Operation &step : op->getRegion(0).front().without_terminator())
      if (!step.hasTrait<OpTrait::ConstantLike>())
        steps.insert(step.getName().getStringRef());
  std::string text = ("'" + name + "'").str();
  return steps.empty() ? text : text + " (" + llvm::join(steps, ", ") + ")";
}

Location FusionPattern::noteFused(Operation *pool,
                                  ArrayRef<Operation *> neighbors,
                                  const Twine &how) const {
  if (explain)
    emitRemark(pool->getLoc())
        << "fused " << llvm::join(llvm::map_range(neighbors, describeOp), " + ")
        << " " << how;
  SmallVector<Location> locations = {pool->getLoc()};
  for (Operation *neighbor : neighbors)
    locations.push_back(neighbor->getLoc());
  return FusedLoc::get(getContext(), locations);
}
