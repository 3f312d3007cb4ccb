// Quake's sky: two layers of cloud that drift over a flattened dome.
// material: unlit shadows=false

uniform sampler2D near_map;  // color clear: The lower layer. Its alpha lets the other show.
uniform sampler2D far_map;   // color: The upper layer.
uniform float rate = 0.0625; // -1..1 Hz: Repeats of the upper layer each second. The lower goes twice as fast.

void surface(vec3 view_direction, inout vec3 albedo) {
    vec2 dome = normalize(view_direction * vec3(-1.0, 3.0, 1.0)).xz * 2.953;
    vec4 cloud = texture(near_map, dome + limn_phase(rate * 2.0));
    albedo = mix(texture(far_map, dome + limn_phase(rate)).rgb, cloud.rgb, cloud.a);
}
