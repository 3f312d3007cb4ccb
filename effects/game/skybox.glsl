// Half-Life's sky: six pictures on the inside of a cube.
// material: unlit shadows=false

uniform sampler2D sides;    // color clamp: The pictures rt, lf, bk, ft, up and dn, side by side.
uniform float size = 256.0; // 1..4096 pixels: The width of one picture.

void surface(vec3 view_direction, inout vec3 albedo) {
    // In the map's axes, where z is up.
    vec3 ray = view_direction.xzy * vec3(-1.0, 1.0, -1.0);
    vec3 reach = abs(ray);
    vec3 side = vec3(-ray.y, ray.x * sign(ray.z), ray.z > 0.0 ? 4.0 : 5.0);
    if (reach.x >= max(reach.y, reach.z)) {
        side = vec3(-ray.y * sign(ray.x), -ray.z, ray.x > 0.0 ? 0.0 : 1.0);
    } else if (reach.y >= reach.z) {
        side = vec3(ray.x * sign(ray.y), -ray.z, ray.y > 0.0 ? 2.0 : 3.0);
    }
    // Half a texel in from the edge, so that the next picture does not bleed in.
    vec2 within = 0.5 + side.xy * ((0.5 - 0.5 / size) / max(reach.x, max(reach.y, reach.z)));
    albedo = texture(sides, vec2((side.z + within.x) / 6.0, within.y)).rgb;
}
