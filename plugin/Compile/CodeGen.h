//===- CodeGen.h - From the LLVM dialect to an object file ------*- C++ -*-===//

#ifndef TOSAPOOL_PLUGIN_COMPILE_CODEGEN_H
#define TOSAPOOL_PLUGIN_COMPILE_CODEGEN_H

#include "Machine.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pool {

struct Object {
  SmallVector<char, 0> bytes;
  /// For each function, a bound on the stack that a call takes.
  llvm::StringMap<int64_t> stackBytes;
  /// The functions of the C library that it calls.
  SmallVector<std::string> libraryCalls;
};

/// Whether the C library has a function called `name`.
bool isLibraryFunction(StringRef name);

/// Optimizes and compiles `module`, or emits an error.
FailureOr<Object> generateCode(ModuleOp module, const Machine &machine);

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_COMPILE_CODEGEN_H
