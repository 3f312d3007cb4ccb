@ The names that hold for a whole frame.
@if this.camera_position
@need this.view_from_world
vec3 camera_position = -(${vec4(view_from_world[3].xyz, 0.0) * view_from_world}).xyz;
@end
@if this.camera_right
@need this.view_from_world
vec3 camera_right = (${vec4(1.0, 0.0, 0.0, 0.0) * view_from_world}).xyz;
@end
@if this.camera_up
@need this.view_from_world
vec3 camera_up = (${vec4(0.0, 1.0, 0.0, 0.0) * view_from_world}).xyz;
@end
@if this.camera_forward
@need this.view_from_world
vec3 camera_forward = (${vec4(0.0, 0.0, -1.0, 0.0) * view_from_world}).xyz;
@end
@if this.is_orthographic
@need this.clip_from_view
float is_orthographic = step(0.5, clip_from_view[3].w);
@end
@if this.camera_water_depth
@need this.camera_position input.water_level
float camera_water_depth = max(limn_water_level - camera_position.y, 0.0);
@end
@if this.player_position
@need this.camera_position input.player
vec3 player_position = mix(camera_position, limn_player.xyz, limn_player.w);
@end
@if this.has_player
@need input.player
float has_player = limn_player.w;
@end
@if this.wind | this.wind_direction
@need input.wind_direction input.wind_speed
vec3 wind_direction = limn_unit(limn_wind_direction);
@end
@if this.wind
vec3 wind = wind_direction * limn_wind_speed;
@end
@if this.sun_direction
@need input.sun_direction
vec3 sun_direction = limn_unit(limn_sun_direction);
@end
@if this.sun_color
@need input.sun_color
vec3 sun_color = limn_sun_color;
@end
@if this.ambient_color
@need input.ambient_color
vec3 ambient_color = limn_ambient_color;
@end
@if this.reduce_flashing
@need input.reduce_flashing
float reduce_flashing = limn_reduce_flashing;
@end
@if this.fog_reach
@need input.fog_reach
float fog_reach = limn_fog_reach;
@end
