//===- ShapeReader.h - The numbers in a `!tosa.shape` -----------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_SHAPEREADER_H
#define TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_SHAPEREADER_H

#include "Support/Index.h"
#include "Support/Reason.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::pool {

/// Computes shapes from the `tosa.const_shape`, `tosa.dim` and shape arithmetic
/// that make them. Those ops are read by name, as hosts have different ones.
class ShapeReader {
public:
  using Shape = SmallVector<Index, 4>;

  /// With no emitter, run-time numbers are unknown.
  ShapeReader(Reason &why, Emitter *b) : why(why), b(b) {}

  /// Reads the operand `role`. If a step of computing it breaks one of TOSA's
  /// rules at run time, as by dividing by 0, its run-time numbers are -1.
  FailureOr<Shape> read(Value shape, StringRef role);

private:
  /// A shape, and whether each step to it keeps TOSA's rules.
  struct Traced {
    Shape shape;
    Condition isValid = true;
  };

  FailureOr<Traced> trace(Value shape, unsigned depth);
  LogicalResult compute(Operation *op, ArrayRef<Shape> operands,
                        Traced &result);
  /// Null if `name` is no elementwise op of that many operands.
  std::optional<Index> computeElement(StringRef name, ArrayRef<Index> operands,
                                      Condition &isValid) const;
  Index getPowerOfTwo(Index exponent) const;
  Index countBits(Index number) const;

  Reason &why;
  Emitter *b;
  StringRef role;
  DenseMap<Value, Traced> traced;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOSATOPOOL_SHAPEREADER_H
