@need own.uv own.alpha calls.limn_scene_color
@include needs.glsl
