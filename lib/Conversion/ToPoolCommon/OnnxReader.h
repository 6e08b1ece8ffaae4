//===- OnnxReader.h - Reading and verifying an ONNX pool --------*- C++ -*-===//
//
// onnx-mlir and torch-mlir spell the same ONNX op with different types and
// attribute names. Both front ends read it here.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_ONNXREADER_H
#define TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_ONNXREADER_H

#include "Conversion/ToPoolCommon/UnpoolBuilder.h"

namespace mlir::pool {

enum class OnnxKind : uint8_t { Max, Avg, Lp };

/// One of ONNX's pooling operators.
struct OnnxPool {
  /// With the prefix "onnx.".
  StringLiteral name;
  OnnxKind kind;
  bool isGlobal = false;
  bool mayHaveIndices = false;
};

ArrayRef<OnnxPool> getOnnxPools();
/// Null if `name` is no pool's.
const OnnxPool *findOnnxPool(StringRef name);

/// How a source format spells an ONNX op.
struct OnnxSpelling {
  StringRef attributePrefix;
  /// Whether a type stands for an absent result.
  bool (*isNone)(Type);
  ReadTensorTypeFn readTensorType;
};

FailureOr<SourcePool> readOnnxPool(Reason &why, Operation *op,
                                   const OnnxPool &pool,
                                   const OnnxSpelling &spelling);

constexpr StringLiteral kOnnxUnpool = "onnx.MaxUnpool";

struct OnnxUnpool : SourceUnpool {
  /// `operands` are tensors of the storage types.
  Value build(Emitter &b, ValueRange operands) const;

  MixedWindow window;
  /// The type of `output_shape`, or null.
  TensorType shape;
};

FailureOr<OnnxUnpool> readOnnxUnpool(Reason &why, Operation *op,
                                     const OnnxSpelling &spelling);

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_CONVERSION_TOPOOLCOMMON_ONNXREADER_H
