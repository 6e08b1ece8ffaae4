//===- OneDnn.cpp - oneDNN's pooling primitive ----------------------------===//

#include "Runner.h"

#include <oneapi/dnnl/dnnl.hpp>

static_assert(DNNL_VERSION_MAJOR >= 3, "the benchmark needs oneDNN 3");

using dnnl::memory;

static memory::data_type getDataType(Element element) {
  switch (element) {
  case Element::F32:
    return memory::data_type::f32;
  case Element::F16:
    return memory::data_type::f16;
  case Element::BF16:
    return memory::data_type::bf16;
  case Element::I8:
    return memory::data_type::s8;
  default:
    return memory::data_type::undef;
  }
}

namespace {

class OneDnn final : public Runner {
public:
  explicit OneDnn(const Layer &layer) {
    auto describe = [&](int64_t height, int64_t width) {
      return memory::desc({layer.batch, layer.channels, height, width},
                          getDataType(layer.element), memory::format_tag::nhwc);
    };
    auto twice = [](int64_t value) { return memory::dims{value, value}; };
    memory::desc input = describe(layer.height, layer.width);
    memory::desc output = describe(layer.outputHeight, layer.outputWidth);
    primitive = dnnl::pooling_forward(
        {engine, dnnl::prop_kind::forward_inference,
         layer.isMax ? dnnl::algorithm::pooling_max
                     : dnnl::algorithm::pooling_avg_exclude_padding,
         input, output, twice(layer.stride), twice(layer.kernel),
         /*dilation=*/twice(0), twice(layer.padBefore), twice(layer.padAfter)});
    arguments = {{DNNL_ARG_SRC, memory(input, engine, layer.input)},
                 {DNNL_ARG_DST, memory(output, engine, layer.output)}};
  }

  void run() override {
    primitive.execute(stream, arguments);
    stream.wait();
  }

private:
  dnnl::engine engine{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream{engine};
  dnnl::pooling_forward primitive;
  std::unordered_map<int, memory> arguments;
};

} // namespace

Runner *createRunner(const Layer *layer) {
  try {
    return new OneDnn(*layer);
  } catch (const dnnl::error &) {
    return nullptr;
  }
}
