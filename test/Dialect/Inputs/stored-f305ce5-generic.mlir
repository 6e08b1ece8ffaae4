"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x?x?xf32>, tensor<?x?x?xi8>, tensor<?x?x?xi64>, i8, index, index) -> (), sym_name = "all"}> ({
  ^bb0(%arg0: tensor<?x?x?xf32>, %arg1: tensor<?x?x?xi8>, %arg2: tensor<?x?x?xi64>, %arg3: i8, %arg4: index, %arg5: index):
    %0 = "pool.max"(%arg0, %arg4, %arg5, %arg4, %arg5, %arg4) <{ignore_nan, layout = #pool<layout channels_last>, window = #pool.window<kernel = [?], stride = [?], dilation = [?], pad_before = [?], pad_after = [?], rounding = exact>}> {pool.allow_empty} : (tensor<?x?x?xf32>, index, index, index, index, index) -> tensor<?x?x?xf32>
    %1 = "pool.max"(%arg1, %arg5) <{is_unsigned, layout = #pool<layout channels_first>, window = #pool.window<kernel = [*], outputs = [?]>}> : (tensor<?x?x?xi8>, index) -> tensor<?x?x?xi8>
    %2:2 = "pool.max_with_indices"(%arg1, %arg4) <{is_unsigned, layout = #pool<layout channels_first>, numbering = #pool<numbering(column_major)>, window = #pool.window<kernel = [?], rounding = ceil>}> {pool.allow_empty} : (tensor<?x?x?xi8>, index) -> (tensor<?x?x?xi8>, tensor<?x?x?xi64>)
    %3 = "pool.avg"(%arg1, %arg4, %arg5, %arg3, %arg3) <{acc_type = i32, count_include_pad, is_unsigned, layout = #pool<layout channels_first>, window = #pool.window<kernel = [?], stride = [?], padding = same_upper>}> : (tensor<?x?x?xi8>, index, index, i8, i8) -> tensor<?x?x?xi8>
    %4 = "pool.avg"(%arg0, %arg4, %arg5) <{acc_type = f64, layout = #pool<layout channels_first>, window = #pool.window<kernel = [?]>}> {pool.allow_empty} : (tensor<?x?x?xf32>, index, index) -> tensor<?x?x?xf32>
    %5 = "pool.avg"(%arg0, %arg5) <{acc_type = f32, layout = #pool<layout channels_first>, window = #pool.window<kernel = [2]>}> : (tensor<?x?x?xf32>, index) -> tensor<?x?x?xf32>
    %6 = "pool.avg"(%arg0, %arg4) <{acc_type = f32, divisor = 1 : i64, layout = #pool<layout channels_first>, window = #pool.window<kernel = [?]>}> : (tensor<?x?x?xf32>, index) -> tensor<?x?x?xf32>
    %7 = "pool.avg"(%arg2) <{acc_type = i64, layout = #pool<layout channels_first>, truncate, window = #pool.window<kernel = [*], outputs = [3]>}> : (tensor<?x?x?xi64>) -> tensor<?x?x?xi64>
    %8 = "pool.lp"(%arg0, %arg4) <{layout = #pool<layout channels_last>, p = 3 : i64, window = #pool.window<kernel = [?], padding = same_lower>}> {pool.allow_empty} : (tensor<?x?x?xf32>, index) -> tensor<?x?x?xf32>
    %9 = "pool.sum"(%arg1, %arg4) <{acc_type = i64, layout = #pool<layout channels_last>, window = #pool.window<kernel = [?]>}> {pool.allow_empty} : (tensor<?x?x?xi8>, index) -> tensor<?x?x?xi64>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

