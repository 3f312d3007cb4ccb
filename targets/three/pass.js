@if as_data
{ "size": ${pass_size}, "sampler": "${pass_sampler}", "file": "${pass_stem}.glsl" }${pass_comma}
@else
{
  size: ${pass_size},
  sampler: '${pass_sampler}',
  code: /* glsl */ `
@include pass.glsl
`,
},
@end
