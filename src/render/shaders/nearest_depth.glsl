@ The nearest thing that a filtered read of the picture takes colour from.
@ With several samples, the copy's green is each pixel's nearest: see depth_copy.frag. Where OpenGL ES
@ cannot read samples, the pixels around stand in for them.
float limn_nearest_depth(vec2 uv, vec2 pixel) {
    float way = ${limn.forward}.w;
    @if gathers & multisampled
    vec4 depths = way * textureGather(limn_depth, limn_copied(uv), 1);
    @elif gathers
    vec4 depths = way * textureGather(limn_depth, limn_copied(uv));
    @else
    vec4 depths;
    vec2 arm = vec2(0.5);
    for (int i = 0; i < 4; i++) {
        @if multisampled & !reads_samples
        depths[i] = min(way * textureLod(limn_depth, limn_copied(uv + 3.0 * arm * pixel), 0.0).r,
                        way * textureLod(limn_depth, limn_copied(uv + (2.0 * arm + vec2(-arm.y, arm.x)) * pixel), 0.0).r);
        depths[i] = min(depths[i], way * textureLod(limn_depth, limn_copied(uv + arm * pixel), 0.0).r);
        @elif multisampled
        depths[i] = way * textureLod(limn_depth, limn_copied(uv + arm * pixel), 0.0).g;
        @else
        depths[i] = way * textureLod(limn_depth, limn_copied(uv + arm * pixel), 0.0).r;
        @end
        arm = vec2(-arm.y, arm.x);
    }
    @end
    return limn_view_depth(way * min(min(depths.x, depths.y), min(depths.z, depths.w)));
}
