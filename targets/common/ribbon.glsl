@ Puts a vertex on the edge of a trail, facing the camera. It leaves the matrix limn_ribbon, given:
@   limn_middle; limn_heading, its way; limn_edge, how far aside, in lengths of that; view_from_world
vec3 limn_eye = -(vec4(view_from_world[3].xyz, 0.0) * view_from_world).xyz;
vec3 limn_ahead = normalize(limn_heading + vec3(0.0, 0.000000001, 0.0));
vec3 limn_aside = normalize(cross(limn_ahead, limn_eye - limn_middle) + vec3(0.000000001, 0.0, 0.0));
mat4 limn_ribbon = mat4(vec4(limn_aside, 0.0), vec4(limn_ahead, 0.0), vec4(cross(limn_aside, limn_ahead), 0.0),
                        vec4(limn_middle + limn_aside * (limn_edge * length(limn_heading)), 1.0));
