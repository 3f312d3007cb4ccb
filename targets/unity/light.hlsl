float3 light_direction = limn_turn(limn_lamp.direction);
float3 light_color = limn_lamp.color * (limn_lamp.distanceAttenuation * limn_lamp.shadowAttenuation);
@include limn:src/render/shaders/light.glsl
