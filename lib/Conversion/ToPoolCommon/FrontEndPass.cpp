//===- FrontEndPass.cpp - What front-end passes share ---------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"

#include "Support/Sources.h"

using namespace mlir;
using namespace mlir::pool;

void pool::remarkOnUnread(Operation *root, StringRef source, OpFilter isRead,
                          bool explain, bool pointsToOthers) {
  if (!explain && !pointsToOthers)
    return;
  root->walk([&](Operation *op) {
    std::optional<SourceOp> pool = SourceOp::find(op);
    if (!pool || isRead(op))
      return;
    if (!pool->objection.empty()) {
      if (explain)
        remarkLeft(op, pool->objection);
    } else if (pool->source != source) {
      // Named ops are lowered already, so leaving them is no surprise.
      if (explain || pool->source != "linalg")
        remarkLeft(op, "this pipeline reads " + source + "; " +
                           pool->describeReaders());
    } else if (explain && source != "stablehlo") {
      remarkLeft(op, "no front end reads it");
    }
  });
}
