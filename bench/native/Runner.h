//===- Runner.h - One contender, ready to pool one layer --------*- C++ -*-===//
//
// Each contender is a library of its own, so that one which does not build
// leaves the others to run. bench/native.py loads them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAPOOL_BENCH_NATIVE_RUNNER_H
#define TOSAPOOL_BENCH_NATIVE_RUNNER_H

#include <array>
#include <cstdint>

/// In the order of `ELEMENTS` in bench/native.py.
enum class Element : uint8_t { F32, F16, BF16, I32, I16, I8 };

/// In the order of `KINDS` there. The libraries have none but the first three.
enum class Kind : uint8_t { Max, Avg, AvgWithPadding, Other };

/// A pool and its buffers. Each list has `numAxes` entries.
struct Layer {
  using List = std::array<int64_t, 3>;

  int64_t batch, channels, numAxes;
  List inputSizes, outputSizes, kernel, stride, padBefore, padAfter;
  int64_t inputBytes, outputBytes, numResults;
  void *input, *output;
  /// For the runner that calls a compiled function: its C interface, and the
  /// input's memref descriptor.
  void *function, *descriptor;
  Element element;
  Kind kind;
  bool isChannelsLast;
};

struct Runner {
  virtual ~Runner() = default;
  virtual void run() = 0;
};

/// Returns null if the contender does not support `layer`.
extern "C" Runner *createRunner(const Layer *layer);

#endif // TOSAPOOL_BENCH_NATIVE_RUNNER_H
