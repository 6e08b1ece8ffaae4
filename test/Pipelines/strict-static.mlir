// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{runtime-checks=strict})' -verify-diagnostics
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-vector{runtime-checks=strict})' -verify-diagnostics

func.func @f(%x: tensor<1x6x2xf32>) -> tensor<1x2x2xf32> {
  // expected-error @+1 {{stride 2 does not divide the padded input width less the kernel, at an input size of 6}}
  %y = pool.max %x channels_last <kernel = [3], stride = [2], rounding = exact> : tensor<1x6x2xf32> -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}
