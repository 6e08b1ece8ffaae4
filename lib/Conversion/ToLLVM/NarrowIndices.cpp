//===- NarrowIndices.cpp - Index arithmetic at 32 bits --------------------===//
//
// The window arithmetic is written for 64 bits, and keeps that meaning. At
// static sizes nearly all of it is known to fit, and costs nothing more.
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLLVM/Buffers.h"
#include "Support/Tensors.h"
#include "TosaPool/Transforms/Passes.h"
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"

namespace mlir::pool {
#define GEN_PASS_DEF_POOLNARROWINDICES
#include "TosaPool/Transforms/Passes.h.inc"
} // namespace mlir::pool

using namespace mlir;
using namespace mlir::pool;

static constexpr int64_t kMaxIndex = std::numeric_limits<int32_t>::max();
static constexpr StringLiteral kTooLarge =
    "pool: a size does not fit the 32 bits of an index";

/// The factors of the bytes of a buffer of `type`, with `sizes` for its dynamic
/// ones.
static SmallVector<Index> getByteFactors(MemRefType type, ValueRange sizes,
                                         Emitter *b) {
  SmallVector<Index> factors = getShape(type.getShape());
  auto next = sizes.begin();
  for (Index &factor : factors)
    if (!factor.getConstant())
      factor = b ? Index(b, *next++, {0, kMaxSize}) : 1;
  if (type.getElementType().isIntOrFloat())
    factors.push_back(getElementBytes(type.getElementType()));
  return factors;
}

/// Checks that every buffer has a size that fits.
static LogicalResult checkBuffers(ModuleOp module) {
  auto verify = [](Value value) {
    auto type = dyn_cast<MemRefType>(value.getType());
    if (!type ||
        isProductWithin(getByteFactors(type, {}, nullptr), kMaxIndex).isTrue())
      return true;
    emitError(value.getLoc()) << type << " has more than " << kMaxIndex
                              << " bytes, and so does not fit index-bits=32";
    return false;
  };
  WalkResult walked = module.walk<WalkOrder::PreOrder>([&](Block *block) {
    bool isValid = llvm::all_of(block->getArguments(), verify) &&
                   llvm::all_of(*block, [&](Operation &op) {
                     return llvm::all_of(op.getResults(), verify);
                   });
    return isValid ? WalkResult::advance() : WalkResult::interrupt();
  });
  module.walk([](memref::AllocOp op) {
    OpBuilder builder(op);
    Emitter b(builder, op.getLoc());
    Condition fits = isProductWithin(
        getByteFactors(op.getType(), op.getDynamicSizes(), &b), kMaxIndex);
    if (!fits.isTrue())
      cf::AssertOp::create(b, b.materialize(fits), kTooLarge);
    // The stock lowering aligns a pointer as an index, which loses half of it
    // on a 64-bit host.
    op.removeAlignmentAttr();
  });
  return failure(walked.wasInterrupted());
}

namespace {
/// Moves to `i64` each `arith` op on indices that might not fit.
class Widener {
public:
  explicit Widener(ModuleOp module) : b(module.getLoc(), module.getContext()) {
    solver.load<dataflow::DeadCodeAnalysis>();
    solver.load<dataflow::SparseConstantPropagation>();
    solver.load<dataflow::IntegerRangeAnalysis>();
    (void)solver.initializeAndRun(module);
  }

  void visit(Operation *op);
  /// Erases the ops that were moved.
  void finish() const {
    for (Operation *op : llvm::reverse(moved))
      op->erase();
  }

private:
  bool mayNotFit(Value value) const;
  Value getWide(Value value);
  void require(Value value);
  void move(Operation *op);

  ImplicitLocOpBuilder b;
  DataFlowSolver solver;
  /// The `i64` for each index that is computed as one.
  DenseMap<Value, Value> wide;
  SmallVector<Operation *> moved;
};
} // namespace

bool Widener::mayNotFit(Value value) const {
  const auto *state =
      solver.lookupState<dataflow::IntegerValueRangeLattice>(value);
  if (!state || state->getValue().isUninitialized())
    return value.getType().isIndex();
  const ConstantIntRanges &range = state->getValue().getValue();
  return value.getType().isIndex() &&
         !(range.smin().isSignedIntN(32) && range.smax().isSignedIntN(32));
}

Value Widener::getWide(Value value) {
  if (wide.contains(value))
    return wide[value];
  return value.getType().isIndex()
             ? b.createOrFold<arith::IndexCastOp>(b.getI64Type(), value)
             : value;
}

void Widener::require(Value value) {
  Value back = arith::ExtSIOp::create(
      b, b.getI64Type(), arith::TruncIOp::create(b, b.getI32Type(), value));
  cf::AssertOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, back, value),
      kTooLarge);
}

void Widener::move(Operation *op) {
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getWide(operand); });
  auto widen = [&](Type type) {
    return type.isIndex() ? b.getI64Type() : type;
  };
  SmallVector<Value, 2> results;
  if (auto constant = dyn_cast<arith::ConstantIndexOp>(op)) {
    results = {
        arith::ConstantOp::create(b, b.getI64IntegerAttr(constant.value()))};
  } else if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op)) {
    results = {convertScalarToDtype(b, op->getLoc(), operands.front(),
                                    widen(op->getResult(0).getType()),
                                    isa<arith::IndexCastUIOp>(op))};
  } else {
    Operation *copy = b.insert(op->clone());
    copy->setOperands(operands);
    for (Value result : copy->getResults())
      result.setType(widen(result.getType()));
    results = copy->getResults();
  }
  for (auto [old, result] : llvm::zip_equal(op->getResults(), results)) {
    if (old.getType().isIndex())
      wide[old] = result;
    else
      old.replaceAllUsesWith(result);
  }
  moved.push_back(op);
}

void Widener::visit(Operation *op) {
  b.setLoc(op->getLoc());
  b.setInsertionPoint(op);
  if (isa<arith::ArithDialect>(op->getDialect()) &&
      llvm::none_of(op->getResultTypes(), llvm::IsaPred<ShapedType>)) {
    bool readsWide = llvm::any_of(op->getOperands(), [&](Value operand) {
      return wide.contains(operand) && mayNotFit(operand);
    });
    if (readsWide || llvm::any_of(op->getResults(), [&](Value result) {
          return mayNotFit(result);
        })) {
      move(op);
      return;
    }
  }
  // A position in a buffer fits, as the buffer does.
  bool isAccess =
      isa<memref::LoadOp, memref::StoreOp, VectorTransferOpInterface>(op);
  if (auto loop = dyn_cast<scf::ForOp>(op);
      loop && (mayNotFit(loop.getUpperBound()) || mayNotFit(loop.getStep())))
    require(arith::AddIOp::create(b, getWide(loop.getUpperBound()),
                                  getWide(loop.getStep())));
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = wide.lookup(operand.get());
    if (!value)
      continue;
    if (!isAccess && mayNotFit(operand.get()))
      require(value);
    operand.set(arith::IndexCastOp::create(b, b.getIndexType(), value));
  }
}

namespace {
struct PoolNarrowIndicesPass
    : pool::impl::PoolNarrowIndicesBase<PoolNarrowIndicesPass> {
  void runOnOperation() override {
    if (failed(checkBuffers(getOperation()))) {
      signalPassFailure();
      return;
    }
    SmallVector<Operation *> ops;
    getOperation().walk<WalkOrder::PreOrder, ForwardDominanceIterator<>>(
        [&](Operation *op) { ops.push_back(op); });
    Widener widener(getOperation());
    for (Operation *op : ops)
      widener.visit(op);
    widener.finish();
  }
};
} // namespace
