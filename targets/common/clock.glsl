@ The clock and the picture's size, in an engine that leaves them to the game.
@if this.seconds
@need input.time
float seconds = limn_time;
@end
@if this.screen_size
@need input.screen_size
vec2 screen_size = limn_screen_size;
@end
