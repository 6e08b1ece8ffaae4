//===- VersionGuard.h - Refusing a host of another release ------*- C++ -*-===//

#ifndef TOSAPOOL_PLUGIN_VERSIONGUARD_H
#define TOSAPOOL_PLUGIN_VERSIONGUARD_H

namespace mlir::pool {

/// Ends the process if the host is another major release, whose classes have
/// other layouts. It must call nothing of LLVM's C++ API for that same reason.
void requireMatchingHost();

} // namespace mlir::pool

#endif // TOSAPOOL_PLUGIN_VERSIONGUARD_H
