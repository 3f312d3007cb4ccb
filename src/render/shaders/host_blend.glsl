@ The host's colour needs no tone mapping here, but the haze does.
@if has.shade
alpha = 1.0 - min(min(min(transmit.r, transmit.g), transmit.b), 1.0);
limn_color = lit_color * transmit + limn_tonemap(haze / max(alpha, 1e-4)) * alpha;
@else
alpha = 0.0;
@end
// Only the change is blended in, so that each sample of a multisampled edge keeps its colour.
@if encode
limn_color = limn_encode(limn_color) - limn_encode(vertex_color.rgb) * (1.0 - alpha);
@else
limn_color -= vertex_color.rgb * (1.0 - alpha);
@end
