//===- Flushing.cpp - Exact floats where vectors lack them ----------------===//

#include "Conversion/PoolToVector/Kernels/Flushing.h"
#include "Analysis/Evaluator.h"
#include "Support/Casts.h"
#include "Support/Loops.h"
#include "TosaPool/Dialect/Pool.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pool;

bool pool::computesInFloats(const ScalarMap &map) {
  return map &&
         llvm::any_of(map.getBody().without_terminator(), [](Operation &op) {
           return !isa<arith::BitcastOp, arith::NegFOp>(op) &&
                  llvm::any_of(op.getOperandTypes(), llvm::IsaPred<FloatType>);
         });
}

ScalarMap pool::tabulateFloats(const ScalarMap &map) {
  if (!computesInFloats(map) || !map.inputs.empty() ||
      !map.getBody().getArgument(0).getType().isInteger(8))
    return map;
  Type byte = map.getBody().getArgument(0).getType(),
       result = map.getResult().getType();
  Evaluator evaluate(map);
  SmallVector<APInt> entries;
  for (int64_t element :
       llvm::seq_inclusive(llvm::minIntN(8), llvm::maxIntN(8))) {
    TypedAttr entry = evaluate(IntegerAttr::get(byte, element));
    if (!isa_and_nonnull<FloatAttr, IntegerAttr>(entry))
      return map;
    auto real = dyn_cast<FloatAttr>(entry);
    entries.push_back(real ? real.getValue().bitcastToAPInt()
                           : cast<IntegerAttr>(entry).getValue());
  }
  Type bits =
      IntegerType::get(byte.getContext(), result.getIntOrFloatBitWidth());
  auto table = DenseIntElementsAttr::get(
      RankedTensorType::get(llvm::size(entries), bits), entries);
  return ScalarMap::build(
      map.getResult().getLoc(), byte, {},
      [&](Emitter &b, Value element, ValueRange) {
        return bitcast(b, LookupOp::create(b, bits, element, table), result);
      });
}

Value pool::applyToEachLane(Emitter &b, const ScalarMap &map, Value elements,
                            ValueRange values) {
  auto type =
      cast<VectorType>(elements.getType()).clone(map.getResult().getType());
  auto applyAt = [&](Index lane, ValueRange results) {
    OpFoldResult position = b.getMixed(lane).front();
    auto take = [&](Value value) -> Value {
      return isa<VectorType>(value.getType())
                 ? vector::ExtractOp::create(b, value, position)
                 : value;
    };
    Value result =
        map.apply(b, take(elements), llvm::map_to_vector(values, take));
    return Values{
        vector::InsertOp::create(b, result, results.front(), position)};
  };
  // A lane that is not known goes through memory, but unrolling is more code.
  constexpr int64_t kMaxUnrolled = 4;
  int64_t lanes = type.getNumElements();
  return emitUnrolledFold(
             b, {0, lanes}, lanes <= kMaxUnrolled ? lanes : 1,
             b.constant(type, b.getZeroAttr(type.getElementType())), applyAt)
      .front();
}

FlushWatch::FlushWatch(Emitter &b)
    : b(b), least(b, allocateTensor(b, kLanes, b.getI32Type())) {
  least.write(0, b.intConstant(VectorType::get(kLanes, b.getI32Type()), -1));
}

void FlushWatch::note(Value bits) {
  Value doubled = b.emit<arith::AddIOp>(bits, bits);
  Value keys = b.emit<arith::SubIOp>(doubled, b.intConstant(bits.getType(), 1));
  int64_t lanes = cast<VectorType>(bits.getType()).getNumElements();
  for (int64_t first = 0; first < lanes; first += kLanes) {
    SmallVector<int64_t> some =
        llvm::map_to_vector(llvm::seq(kLanes), [&](int64_t lane) {
          return (first + lane) % lanes;
        });
    least.write(
        0, b.emit<arith::MinUIOp>(least.read(0, kLanes),
                                  b.emit<vector::ShuffleOp>(keys, keys, some)));
  }
}

Condition FlushWatch::hasSeenTinyWindow() const {
  // With one of the top three bits of its exponent set, a tap is 2^-95 or more.
  constexpr int64_t kLeastKey = (int64_t{1} << 29) - 1;
  Value lowest = b.emit<vector::ReductionOp>(vector::CombiningKind::MINUI,
                                             least.read(0, kLanes));
  return {&b, b.emit<arith::CmpIOp>(arith::CmpIPredicate::ult, lowest,
                                    b.intConstant(b.getI32Type(), kLeastKey))};
}
