//===- PoolSpec.h - A pool op, before or apart from the IR ------*- C++ -*-===//
//
// Front ends fill one in, and canonicalizing and fusing edit one, so that they
// can apply the verifier's rules before they build anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_POOLSPEC_H
#define TOSAPOOL_LIB_DIALECT_POOLSPEC_H

#include "Dialect/MixedWindow.h"

#include <variant>

namespace mlir::pool {

/// Which op it is, and its own options. They are the op's properties, so an
/// attribute that an op gains is here at once.
using PoolOptions =
    std::variant<MaxOp::Properties, MaxWithIndicesOp::Properties,
                 AvgOp::Properties, LpOp::Properties, SumOp::Properties>;

struct PoolSpec {
  /// Reads `op`. If `b` is null, its run-time numbers are unknown.
  static PoolSpec read(PoolOpInterface op, Emitter *b = nullptr);

  /// The options, if this is an `OpT`, and else null.
  template <typename OpT>
  typename OpT::Properties *getIf() {
    return std::get_if<typename OpT::Properties>(&options);
  }
  template <typename OpT>
  const typename OpT::Properties *getIf() const {
    return std::get_if<typename OpT::Properties>(&options);
  }

  bool isUnsigned() const;
  /// Ops that have no such option take no unsigned elements.
  void setUnsigned(UnitAttr isSet);
  /// Turns a max with indices into a plain one.
  void dropIndices();

  SmallVector<Type, 2> getResultTypes(ArrayRef<Index> shape,
                                      Type inputElement) const;
  /// Creates the op, which must be valid, with results of `shape`.
  PoolOpInterface create(Emitter &b, Value input, ArrayRef<Index> shape) const;

  /// Their `layout`, `window` and `divisor` give way to the fields below.
  PoolOptions options;
  Layout layout = Layout::ChannelsFirst;
  MixedWindow window = {};
  /// An average's: none, or the input's and the output's.
  SmallVector<Value, 2> zeroPoints = {};
  std::optional<Index> divisor = {};
  /// Whether the op has `pool.allow_empty`.
  bool allowsEmpty = false;
};

/// The attribute for an option that is a flag.
UnitAttr getFlag(MLIRContext *context, bool isSet = true);

/// The options of a plain average of `element`s.
AvgOp::Properties getAverageOptions(Type element);

/// The value that loses every max: -inf, or else the lowest value of `type`.
TypedAttr getMaxIdentity(Type type, bool isUnsigned = false);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_POOLSPEC_H
