@if !as_data
@if hull
@include limn:targets/common/banner.txt
@else
@include load.js
import { exported } from './limn-exported.js';
@end
@if has_hull
import { piece as backs } from './${hull_name}.js';
@end

const source = /* glsl */ `
@if flat
@include sprite.glsl
@else
@include material.glsl
@end
`;

export const piece = {
  @include look.json
  source,
  @if has_hull
  backs,
  @end
  @if !hull
  uniforms: described,
  @end
  @if has_height & !hull
  height:
    @insert height
  @end
};
@if !hull

@if flat
export const { stack, applyEffects, captureScene } = exported(piece);
@else
export const { stack, createMaterial, applyMaterial, captureScene } = exported(piece);
@end
@if has_height
export { heightAt } from './limn-height.js';
@end
export { Weather } from './limn-weather.js';
@end
@end
