//===- FrontEndPass.cpp - What front-end passes share ---------------------===//

#include "Conversion/ToPoolCommon/FrontEndPass.h"

#include "Conversion/ToPoolCommon/OnnxReader.h"

using namespace mlir;
using namespace mlir::pool;

bool pool::isSourcePool(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name.starts_with("tosa.") || name.starts_with("torch.aten."))
    return (name.contains("max_pool") || name.contains("avg_pool")) &&
           !name.contains("backward");
  return name.starts_with("linalg.pooling_") || findOnnxPool(name) ||
         findWrappedOnnxPool(op);
}

void pool::explainOtherSources(Operation *root, StringRef source) {
  root->walk([&](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    if (dialect != source && isSourcePool(op))
      emitRemark(op->getLoc())
          << "'" << op->getName() << "' is left as it is, since this reads "
          << source << "; " << dialect << "-pool-to-vector reads it";
  });
}
