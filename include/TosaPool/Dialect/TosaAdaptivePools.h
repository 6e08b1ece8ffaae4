//===- TosaAdaptivePools.h - TOSA 1.1's pools -------------------*- C++ -*-===//

#ifndef TOSAPOOL_DIALECT_TOSAADAPTIVEPOOLS_H
#define TOSAPOOL_DIALECT_TOSAADAPTIVEPOOLS_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::pool {

/// Adds `tosa.max_pool2d_adaptive` and `tosa.avg_pool2d_adaptive`, in generic
/// form, to a TOSA dialect that lacks them, so that IR which holds them parses.
void registerTosaAdaptivePools(DialectRegistry &registry);

} // namespace mlir::pool

#endif // TOSAPOOL_DIALECT_TOSAADAPTIVEPOOLS_H
