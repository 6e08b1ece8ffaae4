//===- Parameters.h - Torch's ints, bools and lists -------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_PARAMETERS_H
#define TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_PARAMETERS_H

#include "Support/Emitter.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::pool {

/// Whether `op` only makes a parameter, and so may go when that is unused.
bool isTorchParameter(Operation *op);

std::optional<bool> readTorchBool(Value value);

/// The entries of `list`, if an op lists them.
std::optional<ValueRange> getListEntries(Value list);

/// For each list, the first of its users that may change it, or null.
using ListChangers = DenseMap<Value, Operation *>;

/// Torch's lists are mutable, and any user that is not known to leave one alone
/// may change it. Gives such a user of `list`, or null. With `known`, a list
/// that many pools share is searched once.
Operation *findListChanger(Value list, ListChangers *known);

/// Reads the `!torch.int`s that one pool takes.
class TorchIntReader {
public:
  /// With no emitter, a run-time int is unknown. With one, `builtinInput`
  /// stands for the pool's `input`.
  TorchIntReader(Emitter *b, Value input, Value builtinInput)
      : b(b), input(input), builtinInput(builtinInput) {}

  /// None if `value` is no int.
  std::optional<Index> read(Value value) const;

private:
  std::optional<Index> readSize(Operation *op) const;

  Emitter *b;
  Value input, builtinInput;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TORCHTOPOOL_PARAMETERS_H
