//===- Powers.h - Integer powers and roots of floats ------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_REDUCTIONS_POWERS_H
#define TOSAPOOL_LIB_REDUCTIONS_POWERS_H

#include "Support/Emitter.h"

namespace mlir::pool {

/// Lets LLVM do a product and a sum, if both have it, in one instruction.
inline constexpr auto kMayFuse = arith::FastMathFlags::contract;

/// `base` to the power `p`, by squaring.
Value raise(Emitter &b, Value base, uint64_t p);

/// The root `p` of `power`, which is not negative.
Value takeRoot(Emitter &b, Value power, uint64_t p);

/// The same but faster, for a root that will be rounded to a narrower type than
/// that of `power`.
Value takeNarrowRoot(Emitter &b, Value power, uint64_t p);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_REDUCTIONS_POWERS_H
