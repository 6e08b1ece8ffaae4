//===- ValueTensor.h - Reading Torch's types by name ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::pool {

bool isTorchNone(Type type);

/// Reads `!torch.vtensor<[1,?],si8>` as `tensor<1x?xsi8>`. Any other type is an
/// error on `op`, whose operand or result `role` has it.
FailureOr<TensorType> readValueTensor(Operation *op, Type type, StringRef role);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H
