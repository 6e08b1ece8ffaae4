//===- Sources.h - Which front end reads an op ------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_SOURCES_H
#define TOSAPOOL_LIB_SUPPORT_SOURCES_H

#include "mlir/IR/Operation.h"

namespace mlir::pool {

/// What the name of an op says of it as a pool.
struct SourceOp {
  /// Gives none if `op` is not named like a pool of a source that we know.
  static std::optional<SourceOp> find(Operation *op);

  /// Names the pipelines that read `source`.
  std::string describeReaders() const;

  /// The name of the op, or of the operator that it stands for.
  StringRef name;
  /// The source whose pools it is among, as in a pipeline's name.
  StringRef source;
  /// Why no front end reads this kind of pool, or empty.
  StringRef objection;
};

/// Remarks that `op` is left as it is, for `reason`.
void remarkLeft(Operation *op, const Twine &reason);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_SOURCES_H
