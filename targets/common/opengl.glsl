@ The inputs that OpenGL engines have in common. Only three.js says when it draws shadows.
@if uses.is_shadow & three
float is_shadow = LIMN_IS_SHADOW;
@elif uses.is_shadow
float is_shadow = 0.0;
@end
@if uses.gamma_space
bool gamma_space = true;
@end
@if uses.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
