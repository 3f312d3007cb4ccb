@ Runs the shade stages on lit_color, in an engine that has lit the surface already.
@if shaded
@include shade.glsl
lit_color = lit_color * limn_kept + limn_added;
@end
