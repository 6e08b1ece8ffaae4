//===- PoolDialect.cpp - The dialect and its attributes -------------------===//

#include "Dialect/Interfaces.h"
#include "Dialect/Rules.h"
#include "Dialect/Versions.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pool;

#include "TosaPool/Dialect/PoolDialect.cpp.inc"
#include "TosaPool/Dialect/PoolEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "TosaPool/Dialect/PoolAttributes.cpp.inc"

namespace {

struct PoolInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation * /*op*/, Region * /*destination*/,
                       bool /*wouldBeCloned*/,
                       IRMapping & /*mapping*/) const final {
    return true;
  }
};

} // namespace

void PoolDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "TosaPool/Dialect/PoolAttributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "TosaPool/Dialect/PoolOps.cpp.inc"
      >();
  addInterfaces<PoolBytecodeInterface, PoolInlinerInterface>();
  attachTilingInterface(*getContext());
  attachValueBoundsInterface(*getContext());
}

static auto asTuple(const WindowAxis &axis) {
  return std::tie(axis.kernel, axis.stride, axis.dilation, axis.padBefore,
                  axis.padAfter, axis.outputs);
}

bool pool::operator==(const WindowAxis &lhs, const WindowAxis &rhs) {
  return asTuple(lhs) == asTuple(rhs);
}

llvm::hash_code pool::hash_value(const WindowAxis &axis) {
  return llvm::hash_value(asTuple(axis));
}

LogicalResult WindowAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<WindowAxis> axes, Padding padding,
                                 Rounding rounding) {
  Reason why;
  if (failed(verifyWindow(why, MixedWindow::get(axes, padding, rounding))))
    return emitError() << why.str();
  return success();
}
