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

static dnnl::algorithm getAlgorithm(Kind kind) {
  switch (kind) {
  case Kind::Max:
    return dnnl::algorithm::pooling_max;
  case Kind::Avg:
    return dnnl::algorithm::pooling_avg_exclude_padding;
  case Kind::AvgWithPadding:
    return dnnl::algorithm::pooling_avg_include_padding;
  default:
    return dnnl::algorithm::undef;
  }
}

namespace {

class OneDnn final : public Runner {
public:
  explicit OneDnn(const Layer &layer) {
    using Tag = memory::format_tag;
    static constexpr Tag kTags[2][3] = {{Tag::ncw, Tag::nchw, Tag::ncdhw},
                                        {Tag::nwc, Tag::nhwc, Tag::ndhwc}};
    auto take = [&](const Layer::List &list) {
      return memory::dims(list.begin(), list.begin() + layer.numAxes);
    };
    auto describe = [&](const Layer::List &spatial) {
      memory::dims sizes = take(spatial);
      sizes.insert(sizes.begin(), {layer.batch, layer.channels});
      return memory::desc(sizes, getDataType(layer.element),
                          kTags[layer.isChannelsLast][layer.numAxes - 1]);
    };
    memory::desc input = describe(layer.inputSizes),
                 output = describe(layer.outputSizes);
    primitive = dnnl::pooling_forward(
        {engine, dnnl::prop_kind::forward_inference, getAlgorithm(layer.kind),
         input, output, take(layer.stride), take(layer.kernel),
         /*dilation=*/take({}), take(layer.padBefore), take(layer.padAfter)});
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
