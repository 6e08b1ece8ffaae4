//===- PoolSpec.h - A pool op, before or apart from the IR ------*- C++ -*-===//
//
// Front ends fill one in, and canonicalizing and fusing edit one, so that they
// can apply the verifier's rules before they build anything.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_DIALECT_POOLSPEC_H
#define TOSAPOOL_LIB_DIALECT_POOLSPEC_H

#include "Dialect/MixedWindow.h"
#include "Support/ScalarMap.h"

#include <variant>

namespace mlir::pool {

struct MaxOptions {
  bool isUnsigned = false;
  bool ignoresNaN = false;
};

struct ArgMaxOptions {
  Numbering numbering = Numbering::Plane;
  bool isUnsigned = false;
};

struct AverageOptions {
  Type accumulator;
  bool isUnsigned = false;
  bool countsPadding = false;
  bool truncates = false;
  /// None, or the input's and the output's.
  SmallVector<Value, 2> zeroPoints = {};
  std::optional<Index> divisor = {};
};

struct NormOptions {
  int64_t p = 2;
};

struct SumOptions {
  Type accumulator;
};

struct PoolSpec {
  /// Reads `op`. If `b` is null, its run-time numbers are unknown.
  static PoolSpec read(PoolOpInterface op, Emitter *b = nullptr);

  /// The options, if they are of this kind, and else null.
  template <typename Options>
  Options *getIf() {
    return std::get_if<Options>(&options);
  }
  template <typename Options>
  const Options *getIf() const {
    return std::get_if<Options>(&options);
  }

  bool isUnsigned() const;
  /// Does nothing to a norm or a sum, which take no unsigned elements.
  void setUnsigned(bool isSet);
  /// These two are an average's.
  bool countsPadding() const;
  std::optional<Index> getDivisor() const;

  /// Turns a max with indices into a plain one.
  void dropIndices();

  /// The least size that the input may have along `axis`.
  Index getLeastInput(unsigned axis) const;

  /// What a window of `inputElement`s reduces to, which `after` takes.
  Type getReducedType(Type inputElement) const;
  SmallVector<Type, 2> getResultTypes(ArrayRef<Index> shape,
                                      Type inputElement) const;

  /// Creates the op, which must be valid. Its results have `shape`, or else the
  /// types of the destinations.
  PoolOpInterface create(Emitter &b, Value input, ArrayRef<Index> shape) const;

  /// Which op it is, and what is particular to that op.
  std::variant<MaxOptions, ArgMaxOptions, AverageOptions, NormOptions,
               SumOptions>
      options;
  Layout layout = Layout::ChannelsFirst;
  MixedWindow window = {};
  bool allowsEmpty = false;
  bool allowsEmptyInput = false;
  ScalarMap before = {}, after = {};
  /// None, or one for each result.
  SmallVector<Value, 2> destinations = {};
};

/// The options of a plain average of `element`s.
AverageOptions getAverageOptions(Type element);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_DIALECT_POOLSPEC_H
