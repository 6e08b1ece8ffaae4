//===- SizeProver.h - Proving facts about dynamic sizes ---------*- C++ -*-===//
//
// MLIR's value bounds analysis takes only `index` values, and gives a select
// only a range. Exporters compute sizes in `i64`, and an equality needs cases.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_ANALYSIS_SIZEPROVER_H
#define TOSAPOOL_LIB_ANALYSIS_SIZEPROVER_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Formulas are written with `getEmitter()`, whose ops go to a block of the
/// prover's own. They may use values of the IR, which have those uses for as
/// long as the prover lives. Nothing is taken to overflow.
class SizeProver {
public:
  explicit SizeProver(Location loc);

  Emitter &getEmitter() { return b; }
  /// An `index` or a 64-bit integer of the IR.
  Index read(OpFoldResult number);
  /// A number of which nothing is known.
  Index createUnknown();

  void assume(Condition condition);
  /// False means only that no proof was found.
  bool proves(Condition condition);
  /// The same, with no assumption and no search: it sees only that two formulas
  /// are one.
  bool provesAtOnce(Condition condition);

private:
  Block scratch;
  OpBuilder builder;
  Emitter b;
  SmallVector<Value> assumptions;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_ANALYSIS_SIZEPROVER_H
