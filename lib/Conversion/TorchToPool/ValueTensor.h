//===- ValueTensor.h - Reading Torch's types by name ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H

#include "Support/Reason.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::pool {

/// Whether `type` is `!torch.<name>`, with any parameters.
bool isTorchType(Type type, StringRef name);

/// Reads `!torch.vtensor<[1,?],si8>`, the type of the operand or result `role`,
/// as `tensor<1x?xsi8>`.
FailureOr<TensorType> readValueTensor(Reason &why, Type type, StringRef role);

/// The same, where a quantized dtype stands for the integers that store it.
FailureOr<TensorType> readStoredTensor(Reason &why, Type type, StringRef role);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_VALUETENSOR_H
