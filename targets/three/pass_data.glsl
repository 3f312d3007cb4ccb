@if as_data
@include pass.glsl
@end
