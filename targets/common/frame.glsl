@ The names that hold for a whole frame.
@if vertex.camera_position | pixel.camera_position
@need uses.view_from_world
vec3 camera_position = -(vec4(view_from_world[3].xyz, 0.0) * view_from_world).xyz;
@end
@if vertex.camera_right | pixel.camera_right
@need uses.view_from_world
vec3 camera_right = (vec4(1.0, 0.0, 0.0, 0.0) * view_from_world).xyz;
@end
@if vertex.camera_up | pixel.camera_up
@need uses.view_from_world
vec3 camera_up = (vec4(0.0, 1.0, 0.0, 0.0) * view_from_world).xyz;
@end
@if vertex.camera_forward | pixel.camera_forward
@need uses.view_from_world
vec3 camera_forward = (vec4(0.0, 0.0, -1.0, 0.0) * view_from_world).xyz;
@end
@if vertex.camera_water_depth | pixel.camera_water_depth
float camera_water_depth = max(limn_water_level - camera_position.y, 0.0);
@end
@if vertex.player_position | pixel.player_position
vec3 player_position = mix(camera_position, limn_player.xyz, limn_player.w);
@end
@if vertex.has_player | pixel.has_player
@need input.player
float has_player = limn_player.w;
@end
@if vertex.wind | pixel.wind | vertex.wind_direction | pixel.wind_direction
@need input.wind_direction input.wind_speed
vec3 wind_direction = limn_unit(limn_wind_direction);
vec3 wind = wind_direction * limn_wind_speed;
@end
@if vertex.sun_direction | pixel.sun_direction
@need input.sun_direction
vec3 sun_direction = limn_unit(limn_sun_direction);
@end
@if vertex.sun_color | pixel.sun_color
@need input.sun_color
vec3 sun_color = limn_sun_color;
@end
@if vertex.ambient_color | pixel.ambient_color
@need input.ambient_color
vec3 ambient_color = limn_ambient_color;
@end
@if vertex.reduce_flashing | pixel.reduce_flashing
@need input.reduce_flashing
float reduce_flashing = limn_reduce_flashing;
@end
@if vertex.fog_reach | pixel.fog_reach
@need input.fog_reach
float fog_reach = limn_fog_reach;
@end
