// The pass gives each named op its indexing maps. They are not printed, so an
// op that is read back has those of linalg itself, and the two must agree.

// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{separable=false},linalg-generalize-named-ops)' -o %t.ours
// RUN: %dialect-opt %s -p 'builtin.module(convert-pool-to-linalg{separable=false})' -o %t.named
// RUN: FileCheck %s < %t.named
// RUN: %dialect-opt %t.named -p 'builtin.module(linalg-generalize-named-ops)' | diff - %t.ours

// CHECK-LABEL: @nwc
func.func @nwc(%x: tensor<?x?x?xi32>) -> (tensor<?x?x?xi32>, tensor<?x?x?xi32>, tensor<?x?x?xi32>) {
  // CHECK: linalg.pooling_nwc_max
  %max = pool.max %x channels_last <kernel = [2], stride = [3], dilation = [2]> : tensor<?x?x?xi32> -> tensor<?x?x?xi32>
  // CHECK: linalg.pooling_nwc_max_unsigned
  %max_unsigned = pool.max %x channels_last <kernel = [2], stride = [3], dilation = [2]> unsigned : tensor<?x?x?xi32> -> tensor<?x?x?xi32>
  // CHECK: linalg.pooling_nwc_sum
  %sum = pool.sum %x channels_last <kernel = [2], stride = [3], dilation = [2]> acc(i32) : tensor<?x?x?xi32> -> tensor<?x?x?xi32>
  return %max, %max_unsigned, %sum : tensor<?x?x?xi32>, tensor<?x?x?xi32>, tensor<?x?x?xi32>
}

// CHECK-LABEL: @nhwc
func.func @nhwc(%x: tensor<?x?x?x?xi32>) -> (tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>) {
  // CHECK: linalg.pooling_nhwc_max
  %max = pool.max %x channels_last <kernel = [2, 3], stride = [3, 1], dilation = [2, 5]> : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  // CHECK: linalg.pooling_nhwc_max_unsigned
  %max_unsigned = pool.max %x channels_last <kernel = [2, 3], stride = [3, 1], dilation = [2, 5]> unsigned : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  // CHECK: linalg.pooling_nhwc_sum
  %sum = pool.sum %x channels_last <kernel = [2, 3], stride = [3, 1], dilation = [2, 5]> acc(i32) : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  return %max, %max_unsigned, %sum : tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>
}

// CHECK-LABEL: @ndhwc
func.func @ndhwc(%x: tensor<?x?x?x?x?xi32>) -> (tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>) {
  // CHECK: linalg.pooling_ndhwc_max
  %max = pool.max %x channels_last <kernel = [2, 3, 4], stride = [3, 1, 2], dilation = [2, 5, 1]> : tensor<?x?x?x?x?xi32> -> tensor<?x?x?x?x?xi32>
  // CHECK: linalg.pooling_ndhwc_sum
  %sum = pool.sum %x channels_last <kernel = [2, 3, 4], stride = [3, 1, 2], dilation = [2, 5, 1]> acc(i32) : tensor<?x?x?x?x?xi32> -> tensor<?x?x?x?x?xi32>
  return %max, %sum : tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>
}

// CHECK-LABEL: @ncw
func.func @ncw(%x: tensor<?x?x?xi32>) -> (tensor<?x?x?xi32>, tensor<?x?x?xi32>) {
  // CHECK: linalg.pooling_ncw_max
  %max = pool.max %x channels_first <kernel = [2], stride = [3], dilation = [2]> : tensor<?x?x?xi32> -> tensor<?x?x?xi32>
  // CHECK: linalg.pooling_ncw_sum
  %sum = pool.sum %x channels_first <kernel = [2], stride = [3], dilation = [2]> acc(i32) : tensor<?x?x?xi32> -> tensor<?x?x?xi32>
  return %max, %sum : tensor<?x?x?xi32>, tensor<?x?x?xi32>
}

// CHECK-LABEL: @nchw
func.func @nchw(%x: tensor<?x?x?x?xi32>) -> (tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>) {
  // CHECK: linalg.pooling_nchw_max
  %max = pool.max %x channels_first <kernel = [2, 3], stride = [3, 1], dilation = [2, 5]> : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  // CHECK: linalg.pooling_nchw_sum
  %sum = pool.sum %x channels_first <kernel = [2, 3], stride = [3, 1], dilation = [2, 5]> acc(i32) : tensor<?x?x?x?xi32> -> tensor<?x?x?x?xi32>
  return %max, %sum : tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>
}
