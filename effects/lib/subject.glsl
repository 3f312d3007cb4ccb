// What effects share that treat a mesh, a sprite or the picture as one thing.
// A "place" is a point on that thing, measured from its middle in heights of it, with y down.

// The progress of an event that plays by itself: 0 to 1 over the first `share` of each turn.
float limn_replay(float rate, float share) {
    return min(limn_phase(rate) / share, 1.0);
}

// The way that an angle in degrees points among places: 0 is right and 90 is up.
vec2 limn_heading(float angle) {
    return vec2(cos(radians(angle)), -sin(radians(angle)));
}

// The place at `uv` on a sprite or picture of `size` pixels.
vec2 limn_place(vec2 uv, vec2 size) {
    return (uv - 0.5) * vec2(size.x / size.y, 1.0);
}

// Whether a mesh is a floor, which has no height to measure by.
bool limn_is_level(float object_height) {
    return object_height < 0.00001;
}

// A vertex's place. `offset` is its metres across and up from the origin. A `height` above 0 is
// that of a whole model, which stands on its origin.
vec2 limn_mesh_place(vec2 offset, float height, float object_height, float height_fraction, vec2 mesh_uv) {
    if (height > 0.0) {
        return vec2(offset.x / height, 0.5 - offset.y / height);
    }
    return limn_is_level(object_height) ? mesh_uv - 0.5 : vec2(offset.x / object_height, 0.5 - height_fraction);
}

// How far the eye is in front of a surface, to pass from `vertex` to limn_face_on. The pair costs a
// pixel far less than `normal` and `view_direction` do.
float limn_eye_above(vec3 normal, vec3 to_camera, vec3 camera_forward, float is_orthographic) {
    return dot(normal, is_orthographic > 0.5 ? -camera_forward : to_camera);
}

// 1 where a surface faces the eye, and 0 where it is seen edge on.
float limn_face_on(float eye_above, float view_depth, float is_orthographic) {
    return min(abs(eye_above) / (is_orthographic > 0.5 ? 1.0 : max(view_depth, 0.0001)), 1.0);
}

// Folds a place beyond the picture's edge back inside it.
vec2 limn_fold_inside(vec2 uv) {
    return 1.0 - abs(1.0 - abs(uv));
}

// Whether a sprite is small enough for effects to keep to its grid of texels.
bool limn_is_pixel_art(vec2 sprite_size) {
    return max(sprite_size.x, sprite_size.y) < 128.5;
}

// The middle of the texel on pixel art; otherwise `uv` itself.
vec2 limn_on_grid(vec2 uv, vec2 sprite_size) {
    return limn_is_pixel_art(sprite_size) ? (floor(uv * sprite_size) + 0.5) / sprite_size : uv;
}

// A distance in texels as a step in uv, of whole texels on pixel art.
vec2 limn_texel_step(vec2 texels, vec2 sprite_size) {
    return (limn_is_pixel_art(sprite_size) ? floor(texels + 0.5) : texels) / sprite_size;
}

// The texels that a band along a sprite's edge takes for a share of its width. Finer art has
// finer parts, and gets a narrower band.
float limn_edge_texels(float share, vec2 sprite_size) {
    return share * min(sprite_size.x, sprite_size.y) * (limn_is_pixel_art(sprite_size) ? 1.0 : 0.4);
}

// How much clearer a sprite is `there` than `here`, from 0 to 1. The edge of a see-through one
// counts as fully as that of a solid one, and its inside not at all.
float limn_clearer(float here, float there) {
    return clamp((here - there) * (1.0 / max(here, 0.1)), 0.0, 1.0);
}

// Lays a colour under a sprite as it is so far. `room` is the most that it may add to the alpha of
// the texture here, so that nothing shows through a sprite that has been faded.
void limn_lay_under(vec4 paint, float room, float object_alpha, inout vec3 albedo, inout vec3 emission, inout float alpha) {
    float added = paint.a * clamp(object_alpha - alpha, 0.0, room * object_alpha);
    float share = added / max(alpha + added, 0.000001);
    albedo = mix(albedo, paint.rgb, share);
    emission *= 1.0 - share;
    alpha += added;
}
