@ The game has added this light already, so only what the effects change of it is kept.
@include limn:src/render/shaders/light.glsl
lit_color -= (limn_matte + (limn_f0 + (limn_f90 - limn_f0) * limn_fresnel) * limn_lobe) * limn_arriving;
