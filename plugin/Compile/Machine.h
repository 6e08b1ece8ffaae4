//===- Machine.h - The CPU that is compiled for -----------------*- C++ -*-===//

#ifndef TOSAPOOL_PLUGIN_COMPILE_MACHINE_H
#define TOSAPOOL_PLUGIN_COMPILE_MACHINE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"
#include <memory>

namespace mlir::pool {

struct Machine {
  /// An empty `triple` is the host's. An empty `cpu` is then the host's too,
  /// and else the least that the triple implies.
  static llvm::Expected<Machine> create(StringRef triple, StringRef cpu,
                                        StringRef features, bool isBareMetal);

  /// The `target` of the kernels, and of `pool-lower-to-llvm`.
  StringRef getKernelTarget() const;
  unsigned getPointerBits() const;
  /// The widest float whose square root is an instruction, or 0.
  unsigned getRootBits() const;

  std::unique_ptr<llvm::TargetMachine> llvm;
  bool isBareMetal;
};

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_COMPILE_MACHINE_H
