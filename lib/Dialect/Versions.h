//===- Versions.h - The versions of the stored format -----------*- C++ -*-===//
//
// Version 1 has no number in its bytecode, no operand segments and no regions,
// and `pool.allow_empty` is a discardable attribute. Version 2 stores an op's
// properties as a dictionary, so an optional attribute can be added to it.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_VERSIONS_H
#define TOSAPOOL_LIB_DIALECT_VERSIONS_H

#include "TosaPool/Dialect/Pool.h"

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::pool {

struct PoolBytecodeInterface : BytecodeDialectInterface {
  explicit PoolBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override;
};

/// Reads the properties of an op `name`, in whichever version they are stored.
FailureOr<DictionaryAttr> readStoredDictionary(DialectBytecodeReader &reader,
                                               OperationName name);

template <typename OpT>
LogicalResult readStoredProperties(DialectBytecodeReader &reader,
                                   OperationState &state) {
  FailureOr<DictionaryAttr> stored = readStoredDictionary(reader, state.name);
  if (failed(stored))
    return failure();
  return OpT::setPropertiesFromAttr(
      state.getOrAddProperties<typename OpT::Properties>(), *stored,
      [&] { return reader.emitError(); });
}

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_VERSIONS_H
