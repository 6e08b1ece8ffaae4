//===- ScalarMap.h - Elementwise work before or after a pool ----*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_SCALARMAP_H
#define TOSAPOOL_LIB_SUPPORT_SCALARMAP_H

#include "Support/Emitter.h"

#include <memory>

namespace mlir::pool {

/// What an input of a map holds a value for.
enum class Reach : uint8_t { Everything, Channel, Element };
Reach getReach(Value input);

/// A function of one element and of some inputs: the region `before` or `after`
/// of a pool, or one that is yet to be. An empty map changes nothing.
class ScalarMap {
public:
  /// Takes the element, and a scalar for each input.
  using BodyFn = function_ref<Value(Emitter &, Value, ValueRange)>;

  ScalarMap() = default;
  /// Refers to `region`, which must outlive it.
  ScalarMap(Region &region, ValueRange inputs);

  /// Keeps only the ops and the inputs that the result depends on.
  static ScalarMap build(Location loc, Type element, ValueRange inputs,
                         BodyFn emitBody);

  /// Whether `op` may stand in a map. It must be safe on any lanes of a vector.
  static bool canHold(Operation *op);

  explicit operator bool() const { return body != nullptr; }
  Block &getBody() const { return *body; }
  Value getResult() const { return body->back().getOperand(0); }
  Type getResultType(Type element) const;
  bool reads(Reach reach) const;

  /// This map, and then `next`.
  ScalarMap then(const ScalarMap &next) const;

  /// Emits the map in upstream ops. `element` and each of `values`, which stand
  /// for the inputs, are scalars or vectors of one length.
  Value apply(Emitter &b, Value element, ValueRange values = {}) const {
    return emit(b, element, values, /*staysInMap=*/false);
  }

  void cloneInto(Region &region) const;
  /// A copy that refers to no region.
  ScalarMap clone() const;

  SmallVector<Value, 0> inputs;

private:
  /// The same. If it `staysInMap`, a lookup stays one.
  Value emit(Emitter &b, Value element, ValueRange values,
             bool staysInMap) const;
  Block *body = nullptr;
  std::shared_ptr<Block> owned;
};

/// The map that reverses the order of `element`s, signed or not, and is its own
/// inverse.
ScalarMap getReversal(Location loc, Type element);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_SCALARMAP_H
