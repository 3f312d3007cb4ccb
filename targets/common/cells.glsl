@ Reading one cell of a sheet, so that no neighbour bleeds in.
// A cell's first texel, then its size.
vec4 limn_cell_area(float index, vec2 grid, vec2 sheet) {
    float cell = clamp(floor(index + 0.5), 0.0, grid.x * grid.y - 1.0);
    float row = floor((cell + 0.5) / grid.x);
    return floor((vec4(vec2(cell - row * grid.x, row) * sheet + grid - 1.0, sheet) + 0.5) / grid.xyxy);
}

// The mipmap level, as a sampler finds it: its logarithm runs straight between powers of two.
float limn_cell_level(vec2 texel, float last) {
    float area = max(max(dot(dFdx(texel), dFdx(texel)), dot(dFdy(texel), dFdy(texel))), 1.0);
    float whole = floor(log2(area));
    return min(0.5 * (whole + area * exp2(-whole) - 1.0), last);
}

// Where a point of the cell lies in the sheet, kept to the texels of one mipmap that are wholly within the cell.
vec2 limn_cell_place(vec2 uv, vec4 cell, vec2 sheet, float level) {
    vec2 texel = sheet / floor((sheet + 0.5) * exp2(-level));
    vec2 first = ceil(cell.xy / texel - 0.01) + 0.5;
    vec2 last = max(floor((cell.xy + cell.zw) / texel + 0.01) - 0.5, first);
    return clamp((cell.xy + fract(uv) * cell.zw) / texel, first, last) * texel / sheet;
}

