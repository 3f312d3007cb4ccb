@if blend.cutout
if (alpha < alpha_cutoff) {
    discard;
}
@end
@if writes.coverage
if (coverage < 0.5) {
    discard;
}
@end
@if blended
alpha = clamp(alpha, 0.0, 1.0);
@elif shaded & pixel.alpha | !godot3 & !godot4
alpha = 1.0;
@end
