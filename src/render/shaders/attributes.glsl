@ What a vertex knows of its mesh and its instance.
@if sky
@ One triangle over the whole picture stands in for a mesh.
const vec3 limn_normal = vec3(0.0, 0.0, 1.0);
const vec4 limn_tangent = vec4(1.0, 0.0, 0.0, 1.0), limn_slopes = vec4(0.0), limn_extra = vec4(0.0);
const vec4 limn_row0 = vec4(1.0, 0.0, 0.0, 0.0), limn_row1 = limn_row0.yxzw, limn_row2 = limn_row0.yzxw;
const vec4 limn_tint = vec4(1.0), limn_state = vec4(0.0);
const vec2 limn_more = vec2(-1e4, 0.0);
const mat2x4 limn_mesh = mat2x4(vec4(0.0), vec4(1.0));
@else
layout(location = 0) in vec3 limn_position;
layout(location = 1) in vec3 limn_normal;
layout(location = 2) in vec4 limn_tangent;
layout(location = 3) in vec4 limn_uvs;  // zw is the welded uv, where it is needed
layout(location = 4) in vec4 limn_uvs1; // zw is the welded normal, on the octahedron
layout(location = 5) in vec4 limn_color;
layout(location = 6) in vec4 limn_joints;
layout(location = 7) in vec4 limn_weights;
layout(location = 8) in vec4 limn_extra;  // flow, flex, water level
layout(location = 9) in vec4 limn_slopes; // uv for a unit along the tangent, and the bitangent
@if !particles.in_shader
layout(location = 10) in vec4 limn_row0;
layout(location = 11) in vec4 limn_row1;
layout(location = 12) in vec4 limn_row2;
layout(location = 13) in vec4 limn_tint;
layout(location = 14) in vec4 limn_state; // roll, age, seed, first joint
layout(location = 15) in vec3 limn_more;  // water level, own values, trail
@end
uniform mat2x4 limn_mesh; // its lowest corner and half an edge; its size
@end
@if particles
@include particles.glsl
@end
