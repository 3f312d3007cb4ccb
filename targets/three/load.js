@include limn:targets/common/banner.txt
import * as values from './limn-uniforms.js';

/** @type {Record<string, values.Described>} */
const described = {
  @insert values
};
@if has_floats | has_pictures
await values.loadTextures(described);
@end
