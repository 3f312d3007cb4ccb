vec3 limn_ray(vec2 uv) {
    return ${limn.ray[0]}.xyz + uv.x * ${limn.ray[1]}.xyz + uv.y * ${limn.ray[2]}.xyz;
}

vec3 limn_point(vec2 uv, float depth) {
    return ${limn.origin[0]}.xyz + uv.x * ${limn.origin[1]}.xyz + uv.y * ${limn.origin[2]}.xyz + limn_ray(uv) * depth;
}
