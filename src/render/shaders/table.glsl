uniform sampler2D limn_table;
// What the frame has worked out for each object: its joints, and its own values.
vec4 limn_table_at(int index) {
    return texelFetch(limn_table, ivec2(index & 1023, index >> 10), 0);
}
