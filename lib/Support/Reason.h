//===- Reason.h - Why a check failed ----------------------------*- C++ -*-===//

#ifndef TOSAPOOL_LIB_SUPPORT_REASON_H
#define TOSAPOOL_LIB_SUPPORT_REASON_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir {
class RewriterBase;
} // namespace mlir

namespace mlir::pool {

/// Holds what a check has to say, and reports nothing by itself. So one check
/// serves a verifier, which emits an error, and a pattern, which declines:
///
///   return why.invalid() << "p is " << p << ", but must be at least 1";
class Reason {
public:
  /// Takes the text of a reason, and converts to a failure.
  class Stream {
  public:
    explicit Stream(std::string &text) : text(text) {}

    /// Types are quoted and lists have commas, as in a diagnostic.
    template <typename T>
    Stream operator<<(const T &part) const {
      llvm::raw_string_ostream stream(text);
      if constexpr (std::is_convertible_v<T, Type>)
        stream << '\'' << part << '\'';
      else if constexpr (std::is_same_v<T, SmallVector<int64_t>>)
        llvm::interleaveComma(part, stream);
      else
        stream << part;
      return *this;
    }
    operator LogicalResult() const { return failure(); }
    template <typename T>
    operator FailureOr<T>() const {
      return failure();
    }

  private:
    std::string &text;
  };

  /// The input breaks a rule of its own format.
  Stream invalid() { return Stream(text); }
  /// The input may well be valid, but is beyond us.
  Stream unsupported();

  const std::string &str() const { return text; }
  bool isUnsupported() const { return mayBeValid; }
  /// Hands this to `notifyMatchFailure`, and fails.
  LogicalResult decline(RewriterBase &rewriter, Operation *op) const;
  /// Whether what a listener heard of a decline came from `unsupported`.
  static bool isUnsupported(Diagnostic &declined);

private:
  std::string text;
  bool mayBeValid = false;
};

} // namespace mlir::pool

#endif // TOSAPOOL_LIB_SUPPORT_REASON_H
