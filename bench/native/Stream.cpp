//===- Stream.cpp - Reads the input once and writes the output once -------===//

#include "Runner.h"

namespace {

/// Two cache lines, so that two chains of loads are in flight on any target.
using Block = uint64_t __attribute__((vector_size(128), aligned(64)));

class Stream final : public Runner {
public:
  explicit Stream(const Layer &layer)
      : input(static_cast<const Block *>(layer.input)),
        output(static_cast<Block *>(layer.output)),
        numInputs(countBlocks(layer.inputBytes)),
        numOutputs(countBlocks(layer.outputBytes)) {}

  void run() override {
    // Reads and writes alternate, as in a pool.
    const int64_t share = numInputs / numOutputs;
    const Block *from = input, *end = input + numInputs;
    Block seen = {};
    for (Block *to = output, *last = to + numOutputs - 1; to != last; ++to) {
#pragma clang loop unroll(disable)
      for (const Block *stop = from + share; from != stop; ++from)
        seen |= *from;
      *to = seen;
    }
    for (; from != end; ++from)
      seen |= *from;
    output[numOutputs - 1] = seen;
  }

private:
  /// Rounds up: the buffers have room to spare.
  static int64_t countBlocks(int64_t bytes) {
    constexpr int64_t kSize = sizeof(Block);
    return (bytes + kSize - 1) / kSize;
  }

  const Block *input;
  Block *output;
  int64_t numInputs, numOutputs;
};

} // namespace

Runner *createRunner(const Layer *layer) { return new Stream(*layer); }
