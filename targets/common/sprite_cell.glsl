// Where a point of one cell lies in the whole sheet.
vec2 limn_sprite_cell(vec2 uv, float index, vec2 grid) {
    float cell = clamp(floor(index + 0.5), 0.0, grid.x * grid.y - 1.0);
    float row = floor((cell + 0.5) / grid.x);
    return (vec2(cell - row * grid.x, row) + uv) / grid;
}

