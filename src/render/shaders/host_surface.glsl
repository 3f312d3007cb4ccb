@ Makes a surface of what the host has drawn here: its place from depth, and its colour as albedo.
vec2 limn_pixel = abs(${limn.viewport}.xy);
vec4 limn_around = vec4(limn_scene_depth(screen_uv - vec2(limn_pixel.x, 0.0)), limn_scene_depth(screen_uv + vec2(limn_pixel.x, 0.0)),
                        limn_scene_depth(screen_uv - vec2(0.0, limn_pixel.y)), limn_scene_depth(screen_uv + vec2(0.0, limn_pixel.y)));
float v_view_depth = limn_scene_depth(screen_uv);
// On a multisampled edge against the sky, the sample that was copied may have missed the surface.
if (v_view_depth >= 1e6) v_view_depth = min(min(limn_around.x, limn_around.y), min(limn_around.z, limn_around.w));
vec3 world_position = limn_point(screen_uv, v_view_depth), rest_position = world_position;
vec3 v_to_eye = limn_ray(screen_uv) * -v_view_depth;
// The neighbour that is nearer in depth is the likelier to be on the same surface.
vec4 limn_steps = abs(limn_around - v_view_depth);
vec2 limn_beside = limn_steps.x < limn_steps.y ? vec2(-limn_pixel.x, limn_around.x) : vec2(limn_pixel.x, limn_around.y);
vec2 limn_below = limn_steps.z < limn_steps.w ? vec2(-limn_pixel.y, limn_around.z) : vec2(limn_pixel.y, limn_around.w);
vec3 normal = cross(limn_point(screen_uv + vec2(limn_beside.x, 0.0), limn_beside.y) - world_position,
                    limn_point(screen_uv + vec2(0.0, limn_below.x), limn_below.y) - world_position);
normal *= dot(normal, v_to_eye) < 0.0 ? -1.0 : 1.0;
vec4 vertex_color = vec4(limn_scene_color(screen_uv).rgb, 1.0);
