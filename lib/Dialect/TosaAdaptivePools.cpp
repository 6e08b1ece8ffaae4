//===- TosaAdaptivePools.cpp - TOSA 1.1's pools, for older hosts ----------===//
//
// These stand-ins only carry operands and one attribute. The conversion reads
// the ops by name and checks them itself, so it takes a host's own as well.
//
//===----------------------------------------------------------------------===//

#include "TosaPool/Dialect/TosaAdaptivePools.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/DialectRegistry.h"

using namespace mlir;

namespace {

struct OneAttribute {
  bool operator==(const OneAttribute &other) const {
    return value == other.value;
  }

  Attribute value;
};

/// An op whose one property is the attribute `Derived::kAttribute`.
template <typename Derived>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): MLIR constructs it.
struct StandIn : Op<Derived, OpTrait::ZeroRegions, OpTrait::OneResult,
                    OpTrait::ZeroSuccessors, BytecodeOpInterface::Trait,
                    MemoryEffectOpInterface::Trait> {
  using StandIn::Op::Op;
  using Properties = OneAttribute;
  using EmitErrorFn = function_ref<InFlightDiagnostic()>;

  static ArrayRef<StringRef> getAttributeNames() { return Derived::kAttribute; }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> & /*none*/) {}

  static std::optional<Attribute> getInherentAttr(MLIRContext * /*context*/,
                                                  const Properties &properties,
                                                  StringRef name) {
    if (name != Derived::kAttribute)
      return std::nullopt;
    return properties.value;
  }
  static void setInherentAttr(Properties &properties, StringRef name,
                              Attribute value) {
    if (name == Derived::kAttribute)
      properties.value = value;
  }
  static void populateInherentAttrs(MLIRContext * /*context*/,
                                    const Properties &properties,
                                    NamedAttrList &attributes) {
    if (properties.value)
      attributes.append(Derived::kAttribute, properties.value);
  }
  static LogicalResult verifyInherentAttrs(OperationName /*name*/,
                                           NamedAttrList & /*attributes*/,
                                           EmitErrorFn /*emitError*/) {
    return success();
  }

  static LogicalResult setPropertiesFromAttr(Properties &properties,
                                             Attribute attribute,
                                             EmitErrorFn emitError) {
    auto dictionary = dyn_cast<DictionaryAttr>(attribute);
    if (!dictionary || llvm::any_of(dictionary, [](NamedAttribute entry) {
          return entry.getName() != Derived::kAttribute;
        }))
      return emitError() << "the only property is " << Derived::kAttribute;
    properties.value = dictionary.get(Derived::kAttribute);
    return success();
  }
  static Attribute getPropertiesAsAttr(MLIRContext *context,
                                       const Properties &properties) {
    NamedAttrList attributes;
    populateInherentAttrs(context, properties, attributes);
    return attributes.empty() ? nullptr : attributes.getDictionary(context);
  }
  static llvm::hash_code computePropertiesHash(const Properties &properties) {
    return hash_value(properties.value);
  }

  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &state) {
    return reader.readOptionalAttribute(
        state.getOrAddProperties<Properties>().value);
  }
  void writeProperties(DialectBytecodeWriter &writer) {
    writer.writeOptionalAttribute(this->getProperties().value);
  }
};

struct AdaptiveMaxPool : StandIn<AdaptiveMaxPool> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AdaptiveMaxPool)
  using StandIn::StandIn;

  static constexpr StringRef kAttribute = "nan_mode";
  static StringRef getOperationName() { return "tosa.max_pool2d_adaptive"; }
};

struct AdaptiveAvgPool : StandIn<AdaptiveAvgPool> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AdaptiveAvgPool)
  using StandIn::StandIn;

  static constexpr StringRef kAttribute = "acc_type";
  static StringRef getOperationName() { return "tosa.avg_pool2d_adaptive"; }
};

} // namespace

template <typename OpT>
static void addIfMissing(Dialect &dialect) {
  if (!RegisteredOperationName::lookup(OpT::getOperationName(),
                                       dialect.getContext()))
    RegisteredOperationName::insert<OpT>(dialect);
}

void pool::registerTosaAdaptivePools(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, tosa::TosaDialect *dialect) {
    addIfMissing<AdaptiveMaxPool>(*dialect);
    addIfMissing<AdaptiveAvgPool>(*dialect);
  });
}
