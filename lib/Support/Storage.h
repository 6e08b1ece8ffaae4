//===- Storage.h - Signless views of a source's element types ---*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_STORAGE_H
#define TOSAPOOL_LIB_SUPPORT_STORAGE_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// The signless integer that stores a signed, unsigned or quantized element.
/// Any other type stores itself.
Type getStorageType(Type element);
TensorType getStorageTensor(TensorType type);
bool hasUnsignedStorage(Type element);
/// Whether `castToStorage` can be used for `element`.
bool canCastToStorage(Type element);

/// Casts a tensor to a ranked one of its storage type. `shape` is the tensor's
/// own, if it has one.
Value castToStorage(Emitter &b, Value tensor, ArrayRef<int64_t> shape);
/// Casts a ranked tensor of a storage type to `type`.
Value castFromStorage(Emitter &b, Value tensor, TensorType type);
/// Whether `op` is one of the casts that those two make.
bool isStorageCast(Operation *op);
/// Casts a scalar integer to one of another signedness.
Value castSignedness(Emitter &b, Value scalar, Type type);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_STORAGE_H
