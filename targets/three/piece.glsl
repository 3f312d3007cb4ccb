@if as_data & flat
@include sprite.glsl
@elif as_data
@include material.glsl
@end
