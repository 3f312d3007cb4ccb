@ The game's height map moves `uv` to where the line of sight meets it, before any effect reads that.
@need pixel.uv pixel.normal pixel.tangent pixel.bitangent pixel.view_direction
{
    vec2 flips = vec2(godot_heightmap_flip_tangent ? -1.0 : 1.0, godot_heightmap_flip_binormal ? 1.0 : -1.0);
    vec2 lean = vec2(dot(view_direction, limn_unit(tangent)), dot(view_direction, limn_unit(bitangent)));
    vec2 way = lean * flips * (-0.01 * godot_heightmap_scale); // from the top of the relief to its bottom
    float layers = mix(float(godot_heightmap_max_layers), float(godot_heightmap_min_layers), abs(dot(view_direction, normal)));
    float sunk = 0.0, gap = limn_relief(uv), gap_before = gap;
    for (int i = 0; i < 64 && godot_heightmap_deep_parallax && gap > 0.0; i++) {
        gap_before = gap;
        sunk += 1.0 / layers;
        gap = limn_relief(uv + way * sunk) - sunk;
    }
    uv += way * (sunk > 0.0 ? sunk + gap / (gap_before - gap) / layers : gap);
}
