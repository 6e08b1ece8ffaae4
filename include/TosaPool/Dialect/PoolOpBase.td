//===- PoolOpBase.td - What the pooling ops share ----------*- tablegen -*-===//

#ifndef TOSAPOOL_DIALECT_POOLOPBASE_TD
#define TOSAPOOL_DIALECT_POOLOPBASE_TD

include "TosaPool/Dialect/PoolBase.td"
include "TosaPool/Dialect/PoolInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pool_Scalar : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def Pool_Tensor : RankedTensorOf<[AnySignlessInteger, AnyFloat]>;
def Pool_RegionInput : AnyTypeOf<[Pool_Scalar, Pool_Tensor]>;

def Pool_UpgradesVersion1 : NativeOpTrait<"UpgradesVersion1">, StructuralOpTrait {
  let cppNamespace = "::mlir::pool";
}

// One way to reduce a window. It has an op with a destination and one without,
// since MLIR requires every op in destination-passing style to have one.
class Pool_Kind<string name> {
  string mnemonic = name;
  dag options;
  // The syntax of the options that must be given, and of those in any order.
  string requiredFormat = "";
  string format = "";
  bit hasIndices = 0;
  // The type that a window reduces to, unless it is that of the taps.
  string reducedType = "nullptr";
}

class Pool_Op<Pool_Kind kind, string suffix, dag destinations, string outsFormat,
              list<Trait> traits>
    : Op<Pool_Dialect, kind.mnemonic # suffix, [
        Pool_UpgradesVersion1, AttrSizedOperandSegments, IsolatedFromAbove,
        NoMemoryEffect, Pool_PoolOpInterface, InferTypeOpAdaptorWithIsCompatible,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                  ["reifyResultShapes"]>] # traits> {
  let arguments = !con(
    (ins Pool_Tensor:$input, Variadic<Index>:$window_values,
         Pool_LayoutAttr:$layout, Pool_WindowAttr:$window),
    kind.options,
    (ins UnitAttr:$allow_empty, UnitAttr:$allow_empty_input,
         Variadic<Pool_RegionInput>:$before_inputs,
         Variadic<Pool_RegionInput>:$after_inputs),
    destinations);
  let results = !con((outs Pool_Tensor:$output),
                     !if(kind.hasIndices,
                         (outs RankedTensorOf<[I64]>:$indices), (outs)));
  // None, or `before` and `after`, of which either may be empty.
  let regions = (region VariadicRegion<MaxSizedRegion<1>>:$maps);

  let assemblyFormat =
    "$input $layout custom<Window>($window, $window_values) " #
    kind.requiredFormat # " oilist(" # kind.format #
    !if(!empty(kind.format), "", "|") # [{
      `allow_empty` $allow_empty | `allow_empty_input` $allow_empty_input)
    `` custom<Maps>($maps, $before_inputs, type($before_inputs),
                    $after_inputs, type($after_inputs))
  }] # outsFormat # " attr-dict `:` type($input) `->` type($output)" #
    !if(kind.hasIndices, " `,` type($indices)", "");

  let hasVerifier = 1;
  let hasCanonicalizer = 1;
  let useCustomPropertiesEncoding = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() { return verifyOp(*this); }
    void $cppClass::getCanonicalizationPatterns(
        ::mlir::RewritePatternSet &patterns, ::mlir::MLIRContext *) {
      populateCanonicalization(patterns, getOperationName());
    }
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> loc,
        Adaptor adaptor, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return inferPoolTypes(loc, adaptor, }] # kind.reducedType # ", " #
                            !if(kind.hasIndices, "true", "false") # [{, types);
    }
    bool $cppClass::isCompatibleReturnTypes(::mlir::TypeRange lhs,
                                            ::mlir::TypeRange rhs) {
      return areCompatible(lhs, rhs);
    }
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return reifyPoolShapes(*this, builder, shapes);
    }
    ::llvm::LogicalResult $cppClass::readProperties(
        ::mlir::DialectBytecodeReader &reader, ::mlir::OperationState &state) {
      return readStoredProperties<$cppClass>(reader, state);
    }
    void $cppClass::writeProperties(::mlir::DialectBytecodeWriter &writer) {
      writer.writeAttribute((*this)->getPropertiesAsAttribute());
    }
  }];
}

class Pool_ValueOp<Pool_Kind kind> : Pool_Op<kind, "", (ins), "", []>;

class Pool_IntoOp<Pool_Kind kind>
    : Pool_Op<kind, "_into", (ins Variadic<Pool_Tensor>:$outs),
              "`outs` `(` $outs `:` type($outs) `)`",
              [DestinationStyleOpInterface]> {
  let summary = "`pool." # kind.mnemonic # "`, into a destination";
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getOutsMutable(); }
  }];
}

#endif // TOSAPOOL_DIALECT_POOLOPBASE_TD
