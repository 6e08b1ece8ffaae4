//===- ByName.h - Ops of dialects that we do not link -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_BYNAME_H
#define TOSAPOOL_LIB_SUPPORT_BYNAME_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Whether `op`, which may be null, is called `name`.
inline bool hasName(Operation *op, StringRef name) {
  return op && op->getName().getStringRef() == name;
}

/// A property or an attribute of `op`; null if it has neither.
inline Attribute findAttribute(Operation *op, StringRef name) {
  Attribute inherent = op->getInherentAttr(name).value_or(nullptr);
  return inherent ? inherent : op->getDiscardableAttr(name);
}

/// Creates an op with one result.
inline Value createByName(Emitter &b, StringRef name, Type type,
                          ValueRange operands = {},
                          ArrayRef<NamedAttribute> attributes = {}) {
  OperationState state(b.getLoc(), name, operands, type, attributes);
  return b.OpBuilder::create(state)->getResult(0);
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_BYNAME_H
