@ The inputs that OpenGL engines have in common. Only three.js says when it draws shadows.
@if this.is_shadow & three
float is_shadow = LIMN_IS_SHADOW;
@elif this.is_shadow
float is_shadow = 0.0;
@end
@if this.gamma_space
bool gamma_space = true;
@end
@if this.depth_range
vec3 depth_range = vec3(-1.0, 1.0, 1.0);
@end
