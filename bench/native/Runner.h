//===- Runner.h - One contender, ready to pool one layer --------*- C++ -*-===//
//
// Each contender is a library of its own, so that one which does not build
// leaves the others to run. bench/native.py loads them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_BENCH_NATIVE_RUNNER_H
#define TOSAPOOL_BENCH_NATIVE_RUNNER_H

#include <cstdint>

/// In the order of `ELEMENTS` in bench/native.py.
enum class Element : uint8_t { F32, F16, BF16, I16, I8 };

/// An NHWC pool with a square window, and its buffers.
struct Layer {
  int64_t batch, height, width, channels, outputHeight, outputWidth;
  int64_t kernel, stride, padBefore, padAfter;
  int64_t elementBytes;
  void *input, *output;
  /// The C interface of a compiled function, for the runner that calls one.
  void *function;
  Element element;
  bool isMax;
};

struct Runner {
  virtual ~Runner() = default;
  virtual void run() = 0;
};

/// Returns null if the contender does not support `layer`.
extern "C" Runner *createRunner(const Layer *layer);

#endif // TOSAPOOL_BENCH_NATIVE_RUNNER_H
