@ The start of the vertex shader: whatever must be looked up for this instance.
@if particles
@include particle.glsl
@end
@if own_values
int limn_first = int(limn_more.y);
v_owned = limn_owned = limn_first > 0 ? int(limn_table_at(limn_first).x) : 0;
for (int i = 0; i < ${own_count}; i++)
    v_own[i] = limn_own[i] = (limn_owned >> i & 1) != 0 ? limn_table_at(limn_first + 1 + i) : limn_shared[i];
@end
