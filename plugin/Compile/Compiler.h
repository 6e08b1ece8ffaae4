//===- Compiler.h - From a module to an object ------------------*- C++ -*-===//
// C++ -*-===//

#ifndef TOSAPOOL_PLUGIN_COMPILE_COMPILER_H
#define TOSAPOOL_PLUGIN_COMPILE_COMPILER_H

#include "CodeGen.h"

namespace mlir::pool {

struct Request {
  /// For each argument of the one public function, or none.
  ArrayRef<std::string> shapes;
  /// That function's new name.
  std::optional<StringRef> name;
  /// The limit on each function's stack. Bare metal has a default.
  std::optional<int64_t> stackBytes;
  bool explain = false;
};

struct Output {
  Object object;
  std::string header;
};

/// Compiles `module`, which it changes, or emits an error.
FailureOr<Output> compile(ModuleOp module, const Machine &machine,
                          const Request &request);

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_COMPILE_COMPILER_H
