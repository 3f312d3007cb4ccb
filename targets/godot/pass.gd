@if stack
{"shader": "${pass_stem}.gdshader", "sampler": "${pass_sampler}", "size": ${pass_size}},
@elif godot4
{"shader": preload("${pass_stem}.gdshader"), "sampler": "${pass_sampler}", "size": ${pass_size}},
@else
{"shader": preload("${pass_stem}.shader"), "sampler": "${pass_sampler}", "size": ${pass_size}},
@end
