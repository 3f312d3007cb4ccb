// Raises a mesh's vertices by a height map. Its normals follow the new shape.

uniform sampler2D map;            // builtin:height: Its red is the height. 16 bits avoid terraces.
uniform float height = 0.2;       // -1000..1000 m: How far white lies from black. Until it is set, a small
                                  // model gets less, and keeps its bulk.
uniform float middle = 0.0;       // 0..1: The value that stays where it is.
uniform vec2 scroll = vec2(0.0);  // -10..10 Hz: The way the map moves, in repeats a second.
uniform vec2 scale = vec2(1.0);   // 0.001..1000: Repeats of the map for each of the material's.
const int along = 0;              // normal|up: The way that vertices are pushed.

void vertex(vec2 uv, vec3 normal, float object_height, inout vec3 world_position, inout float reach) {
    float value = textureLod(map, uv * scale - vec2(limn_phase(scroll.x), limn_phase(scroll.y)), 0.0).r;
    float rise = (value - middle) * height;
    if (!limn_given(height) && object_height > 0.001) {
        rise = (value - (limn_given(middle) ? middle : 0.5)) * min(height, 0.1 * object_height);
    }
    world_position += (along == ALONG_UP ? vec3(0.0, 1.0, 0.0) : normal) * rise;
    reach = abs(height) * max(middle, 1.0 - middle);
}
