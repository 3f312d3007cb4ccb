#ifndef LIMN_TABLE
#define LIMN_TABLE
uniform sampler2D limn_table;
// What the frame has worked out for each object: its joints, its own values, its emitter.
vec4 limn_table_at(int index) {
    return texelFetch(limn_table, ivec2(index & 1023, index >> 10), 0);
}
#endif
