//===- PoolInterfaces.td - What all pool ops have ----------*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLINTERFACES_TD
#define TOSAPOOL_DIALECT_POOLINTERFACES_TD

include "mlir/IR/Interfaces.td"

def Pool_PoolOpInterface : OpInterface<"PoolOpInterface"> {
  let cppNamespace = "::mlir::pool";
  let description = "An op that slides a window over a tensor.";
  let methods = [
    InterfaceMethod<"The tensor that is pooled.",
                    "::mlir::TypedValue<::mlir::RankedTensorType>", "getInput">,
    InterfaceMethod<"The pooled values.",
                    "::mlir::TypedValue<::mlir::RankedTensorType>", "getOutput">,
    InterfaceMethod<"Where the channel axis is.",
                    "::mlir::pool::Layout", "getLayout">,
    InterfaceMethod<"The window.", "::mlir::pool::WindowAttr", "getWindow">,
    InterfaceMethod<"The run-time numbers of the window.",
                    "::mlir::OperandRange", "getWindowValues">,
    InterfaceMethod<"What the region `before` reads.",
                    "::mlir::OperandRange", "getBeforeInputs">,
    InterfaceMethod<"What the region `after` reads.",
                    "::mlir::OperandRange", "getAfterInputs">,
    InterfaceMethod<"Whether an input that is too small gives an empty result.",
                    "bool", "getAllowEmpty">,
    InterfaceMethod<"Whether windows may lie on the padding of an empty input.",
                    "bool", "getAllowEmptyInput">
  ];
}

#endif // TOSAPOOL_DIALECT_POOLINTERFACES_TD
