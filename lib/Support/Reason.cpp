//===- Reason.cpp - Why a check failed ------------------------------------===//

#include "Support/Reason.h"

#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pool;

Reason::Stream Reason::unsupported() {
  mayBeValid = true;
  return Stream(text);
}

LogicalResult Reason::decline(RewriterBase &rewriter, Operation *op) const {
  return rewriter.notifyMatchFailure(op, [&](Diagnostic &declined) {
    declined << text;
    if (mayBeValid)
      declined.getMetadata().emplace_back("unsupported");
  });
}

bool Reason::isUnsupported(Diagnostic &declined) {
  return !declined.getMetadata().empty();
}
