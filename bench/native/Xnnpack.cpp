//===- Xnnpack.cpp - XNNPACK's pooling operators --------------------------===//

#include "Runner.h"

#include <cmath>
#include <memory>
#include <xnnpack.h>

namespace {

/// Set-up, which builds the indirection buffer, is done once and not timed.
struct Xnnpack final : Runner {
  ~Xnnpack() override { xnn_delete_operator(op); }
  void run() override { xnn_run_operator(op, nullptr); }

  xnn_operator_t op = nullptr;
};

} // namespace

/// `rest` is what `create` takes between the stride and the flags.
template <typename T, typename Create, typename Setup, typename... Rest>
static bool setUpWindow(xnn_operator_t &op, const Layer &layer, Create create,
                        Setup setup, Rest... rest) {
  return create(layer.padBefore[0], layer.padAfter[1], layer.padAfter[0],
                layer.padBefore[1], layer.kernel[0], layer.kernel[1],
                layer.stride[0], layer.stride[1], rest..., 0,
                &op) == xnn_status_success &&
         setup(op, layer.batch, layer.inputSizes[0], layer.inputSizes[1],
               static_cast<const T *>(layer.input),
               static_cast<T *>(layer.output), nullptr) == xnn_status_success;
}

template <typename T, typename Create, typename Setup, typename... Rest>
static bool setUpGlobal(xnn_operator_t &op, const Layer &layer, Create create,
                        Setup setup, Rest... rest) {
  return create(layer.channels, layer.channels, layer.channels, rest..., 0,
                &op) == xnn_status_success &&
         setup(op, layer.batch, layer.inputSizes[0] * layer.inputSizes[1],
               static_cast<const T *>(layer.input),
               static_cast<T *>(layer.output), nullptr) == xnn_status_success;
}

static bool setUpMax(xnn_operator_t &op, const Layer &layer) {
  int64_t c = layer.channels;
  switch (layer.element) {
  case Element::F32:
    return setUpWindow<float>(op, layer, xnn_create_max_pooling2d_nhwc_f32,
                              xnn_setup_max_pooling2d_nhwc_f32, 1, 1, c, c, c,
                              -INFINITY, INFINITY);
  case Element::F16:
    return setUpWindow<void>(op, layer, xnn_create_max_pooling2d_nhwc_f16,
                             xnn_setup_max_pooling2d_nhwc_f16, 1, 1, c, c, c,
                             -INFINITY, INFINITY);
  case Element::I8:
    return setUpWindow<int8_t>(op, layer, xnn_create_max_pooling2d_nhwc_s8,
                               xnn_setup_max_pooling2d_nhwc_s8, 1, 1, c, c, c,
                               INT8_MIN, INT8_MAX);
  default:
    return false;
  }
}

static bool setUpAverage(xnn_operator_t &op, const Layer &layer) {
  int64_t c = layer.channels;
  bool isGlobal = layer.kernel == layer.inputSizes &&
                  layer.padBefore == Layer::List() &&
                  layer.padAfter == Layer::List();
  if (layer.element == Element::F32 && isGlobal)
    return setUpGlobal<float>(
        op, layer, xnn_create_global_average_pooling_nwc_f32,
        xnn_setup_global_average_pooling_nwc_f32, -INFINITY, INFINITY);
  if (layer.element == Element::F32)
    return setUpWindow<float>(op, layer, xnn_create_average_pooling2d_nhwc_f32,
                              xnn_setup_average_pooling2d_nhwc_f32, c, c, c,
                              -INFINITY, INFINITY);
  if (layer.element != Element::I8)
    return false;
  if (isGlobal)
    return setUpGlobal<int8_t>(op, layer,
                               xnn_create_global_average_pooling_nwc_qs8,
                               xnn_setup_global_average_pooling_nwc_qs8, 0, 1.F,
                               0, 1.F, INT8_MIN, INT8_MAX);
  // There is no signed windowed average; the unsigned one does the same work.
  return setUpWindow<uint8_t>(op, layer, xnn_create_average_pooling2d_nhwc_qu8,
                              xnn_setup_average_pooling2d_nhwc_qu8, c, c, c, 0,
                              1.F, 0, 1.F, 0, UINT8_MAX);
}

Runner *createRunner(const Layer *layer) {
  if (!layer->isChannelsLast || layer->numAxes != 2 || layer->kind > Kind::Avg)
    return nullptr;
  auto runner = std::make_unique<Xnnpack>();
  bool isReady =
      xnn_initialize(nullptr) == xnn_status_success &&
      (layer->kind == Kind::Max ? setUpMax : setUpAverage)(runner->op, *layer);
  return isReady ? runner.release() : nullptr;
}
