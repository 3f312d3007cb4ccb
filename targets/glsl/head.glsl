@if es
#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
@else
#version 330 core
@end
@include limn:targets/common/banner.txt

