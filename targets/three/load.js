@include limn:targets/common/banner.txt
@if picture
import * as THREE from 'three';
@end
import * as values from './limn-uniforms.js';

/** @type {Record<string, values.Described>} */
const described = {
  @insert values
};
@if has_floats | has_pictures
await values.loadTextures(described);
@end
@if picture

const createUniforms = () => values.createUniforms(described);
const secondsOf = (source) => (source.time ?? performance.now() / 1000) % 3600;
@end
