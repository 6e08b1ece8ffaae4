"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x?x?x8xf32>, tensor<1x2x9xi8>) -> (), sym_name = "max"}> ({
  ^bb0(%arg5: tensor<?x?x?x8xf32>, %arg6: tensor<1x2x9xi8>):
    %6 = "pool.max"(%arg5) <{ignore_nan, layout = #pool<layout channels_last>, window = #pool.window<kernel = [3, 2], stride = [2, 1], dilation = [1, 4], pad_before = [1, 0], pad_after = [0, 1], rounding = exact>}> : (tensor<?x?x?x8xf32>) -> tensor<?x?x?x8xf32>
    %7 = "pool.max"(%arg6) <{is_unsigned, layout = #pool<layout channels_first>, window = #pool.window<kernel = [2], stride = [2], rounding = ceil>}> : (tensor<1x2x9xi8>) -> tensor<1x2x5xi8>
    %8 = "pool.max"(%arg5) <{layout = #pool<layout channels_last>, window = #pool.window<kernel = [*, 2]>}> : (tensor<?x?x?x8xf32>) -> tensor<?x1x?x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x2x9xi8>) -> (), sym_name = "indices"}> ({
  ^bb0(%arg4: tensor<1x2x9xi8>):
    %3:2 = "pool.max_with_indices"(%arg4) <{layout = #pool<layout channels_first>, numbering = #pool<numbering(plane)>, window = #pool.window<kernel = [2]>}> : (tensor<1x2x9xi8>) -> (tensor<1x2x8xi8>, tensor<1x2x8xi64>)
    %4:2 = "pool.max_with_indices"(%arg4) <{is_unsigned, layout = #pool<layout channels_first>, numbering = #pool<numbering(row_major)>, window = #pool.window<kernel = [2]>}> : (tensor<1x2x9xi8>) -> (tensor<1x2x8xi8>, tensor<1x2x8xi64>)
    %5:2 = "pool.max_with_indices"(%arg4) <{layout = #pool<layout channels_first>, numbering = #pool<numbering(column_major)>, window = #pool.window<kernel = [2]>}> : (tensor<1x2x9xi8>) -> (tensor<1x2x8xi8>, tensor<1x2x8xi64>)
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x2x9xi8>, i8, tensor<1x1x?x?x?xi64>) -> (), sym_name = "avg"}> ({
  ^bb0(%arg1: tensor<1x2x9xi8>, %arg2: i8, %arg3: tensor<1x1x?x?x?xi64>):
    %1 = "pool.avg"(%arg1, %arg2, %arg2) <{acc_type = i32, is_unsigned, layout = #pool<layout channels_first>, window = #pool.window<kernel = [3], padding = same_upper>}> : (tensor<1x2x9xi8>, i8, i8) -> tensor<1x2x9xi8>
    %2 = "pool.avg"(%arg3) <{acc_type = i64, count_include_pad, divisor = -3 : i64, layout = #pool<layout channels_first>, truncate, window = #pool.window<kernel = [2, 2, 2]>}> : (tensor<1x1x?x?x?xi64>) -> tensor<1x1x?x?x?xi64>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x4x?xf16>) -> (), sym_name = "lp"}> ({
  ^bb0(%arg0: tensor<1x4x?xf16>):
    %0 = "pool.lp"(%arg0) <{layout = #pool<layout channels_first>, p = 3 : i64, window = #pool.window<kernel = [3], padding = same_lower>}> : (tensor<1x4x?xf16>) -> tensor<1x4x?xf16>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
