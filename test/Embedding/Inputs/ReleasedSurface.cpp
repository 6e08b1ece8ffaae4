//===- ReleasedSurface.cpp - All that the first release offers ------------===//
//
// Users have written such code, so this file never changes.
//
//===----------------------------------------------------------------------===//

#include "TosaPool/Conversion/Passes.h"
#include "TosaPool/Dialect/Pool.h"
#include "TosaPool/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::pool;

template <typename... Values>
static void show(const Values &...values) {
  ((llvm::outs() << values << ' '), ...) << '\n';
}

static WindowAttr useAttributes(MLIRContext *context) {
  WindowAxis axis = {3, 2, 1, 1, 0}, whole;
  auto window =
      WindowAttr::get(context, {axis}, Padding::Explicit, Rounding::Floor);
  const WindowAxis &stored = window.getAxes().front();
  show("axis:", stored.kernel.value_or(0), stored.stride, stored.dilation,
       stored.padBefore, stored.padAfter, stored == axis, whole == axis,
       hash_value(stored) == hash_value(axis));
  show("enums:", stringifyPadding(window.getPadding()),
       stringifyRounding(window.getRounding()), Padding::SameUpper,
       Padding::SameLower, Rounding::Ceil, Rounding::Exact,
       stringifyEnum(Numbering::ColumnMajor),
       symbolizeNumbering("row_major") == Numbering::RowMajor,
       symbolizeLayout(1) == Layout::ChannelsLast);
  show("names:", PoolDialect::getDialectNamespace(), WindowAttr::getMnemonic(),
       LayoutAttr::get(context, Layout::ChannelsFirst).getValue(),
       NumberingAttr::get(context, Numbering::Plane).getValue());
  return window;
}

template <typename OpT, typename... Args>
static OpT build(OpBuilder &b, Args... args) {
  OperationState state(b.getUnknownLoc(), OpT::getOperationName());
  OpT::build(b, state, args...);
  return cast<OpT>(b.create(state));
}

/// Each builder takes its results, and its attributes, in either way.
static void useOps(OpBuilder &b, WindowAttr window) {
  MLIRContext *context = b.getContext();
  Type type = RankedTensorType::get({1, 2, 4}, b.getF32Type());
  Type result = RankedTensorType::get({1, 2, 2}, b.getF32Type());
  Type indices = RankedTensorType::get({1, 2, 2}, b.getI64Type());
  std::array both = {result, indices};
  Value x = build<UnrealizedConversionCastOp>(b, TypeRange(type), ValueRange())
                .getResult(0);
  Layout layout = Layout::ChannelsFirst;
  auto layoutAttr = LayoutAttr::get(context, layout);
  auto plane = NumberingAttr::get(context, Numbering::Plane);
  UnitAttr no, yes = b.getUnitAttr();

  auto max = build<MaxOp>(b, result, x, layout, window);
  build<MaxOp>(b, TypeRange(result), x, layout, window, false, true);
  build<MaxOp>(b, result, x, layoutAttr, window);
  build<MaxOp>(b, TypeRange(result), x, layoutAttr, window, no, yes);
  build<MaxOp>(b, TypeRange(result), ValueRange(x),
               max->getAttrDictionary().getValue());
  build<MaxOp>(b, TypeRange(result), ValueRange(x), max.getProperties());
  max.setIgnoreNan(true);
  max.setOperand(max.getOperand());
  max.getInputMutable().set(max.getInput());
  show("max:", max.getIgnoreNan(), max.getIsUnsigned(), max.getLayout(),
       max.getWindow(), max.getOutput().getType(),
       MaxOp::Adaptor(max).getInput() == x);

  auto argMax = build<MaxWithIndicesOp>(b, result, indices, x, layout, window,
                                        Numbering::RowMajor);
  build<MaxWithIndicesOp>(b, TypeRange(both), x, layout, window,
                          Numbering::Plane, false);
  build<MaxWithIndicesOp>(b, result, indices, x, layoutAttr, window, plane);
  build<MaxWithIndicesOp>(b, TypeRange(both), x, layoutAttr, window, plane, no);
  show("indices:", argMax.getNumbering(), argMax.getIsUnsigned(),
       argMax.getIndices().getType());

  Type f32 = b.getF32Type();
  auto avg = build<AvgOp>(b, result, x, layout, window, ValueRange(), f32,
                          false, true, b.getI64IntegerAttr(5));
  build<AvgOp>(b, TypeRange(result), x, layoutAttr, window, ValueRange(),
               TypeAttr::get(f32), no, no, IntegerAttr(), no);
  show("avg:", avg.getAccType(), avg.getCountIncludePad(),
       avg.getDivisor().value_or(0), avg.getTruncate(), avg.getIsUnsigned(),
       avg.getZeroPoints().size(), avg.getZeroPointsMutable().size());

  auto norm = build<LpOp>(b, result, x, layout, window, 3);
  build<LpOp>(b, TypeRange(result), x, layoutAttr, window,
              b.getI64IntegerAttr(2));
  PoolOpInterface any = norm;
  ReifiedRankedShapedTypeDims shapes;
  show("lp:", norm.getP(), any.getInput() == x, any.getOutput().getType(),
       any.getLayout(), any.getWindow() == window,
       succeeded(norm.reifyResultShapes(b, shapes)));
}

static LogicalResult usePasses(ModuleOp module) {
  ConvertPoolToLinalgOptions toLinalg = {RuntimeChecks::Off};
  ConvertPoolToVectorOptions toVector = {RuntimeChecks::Strict, true, 256};
  show("options:", toLinalg.runtimeChecks != RuntimeChecks::On,
       toVector.parallel, toVector.vectorBits);
  [[maybe_unused]] llvm::cl::ValuesClass spellings =
      pool::detail::getRuntimeChecksValues();

  RewritePatternSet patterns(module.getContext());
  populateTosaToPoolPatterns(patterns);
  populateOnnxToPoolPatterns(patterns);
  populateTorchToPoolPatterns(patterns);
  populatePoolToLinalgPatterns(patterns);
  populatePoolToLinalgPatterns(patterns, toLinalg);
  populatePoolToVectorPatterns(patterns);
  populatePoolToVectorPatterns(patterns, toVector);

  PassManager manager(module.getContext());
  manager.addPass(createConvertTosaToPool());
  manager.addPass(createConvertOnnxToPool());
  manager.addPass(createConvertTorchToPool());
  manager.addPass(createConvertPoolToLinalg(toLinalg));
  manager.addPass(createConvertPoolToLinalg());
  manager.addPass(createConvertPoolToVector(toVector));
  manager.addPass(createConvertPoolToVector());
  buildTosaPoolToLinalgPipeline(manager);
  buildTosaPoolToVectorPipeline(manager, toVector);
  buildOnnxPoolToLinalgPipeline(manager, toLinalg);
  buildTorchPoolToLinalgPipeline(manager);
  registerPipelines();
  if (failed(parsePassPipeline("tosa-pool-to-linalg{runtime-checks=on},onnx-"
                               "pool-to-linalg,torch-pool-to-linalg,"
                               "tosa-pool-to-vector{parallel vector-bits=128 "
                               "runtime-checks=off},convert-tosa-to-pool,"
                               "convert-onnx-to-pool,convert-torch-to-pool,"
                               "convert-pool-to-vector,convert-pool-to-linalg",
                               manager)))
    return failure();
  return manager.run(module);
}

int main() {
  MLIRContext context;
  context.loadDialect<PoolDialect>();
  OpBuilder b(&context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(b.getUnknownLoc());
  b.setInsertionPointToEnd(module->getBody());
  useOps(b, useAttributes(&context));
  auto countPools = [&] {
    return llvm::range_size(module->getOps<PoolOpInterface>());
  };
  show("built:", countPools(), succeeded(verify(*module)));
  bool isLowered = succeeded(usePasses(*module));
  show("lowered:", countPools(), isLowered);
}
