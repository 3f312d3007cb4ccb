@include limn:targets/common/banner.txt
import * as THREE from 'three';

@if has_floats
// An uncompressed DDS file of bytes or half floats, with its mipmaps.
function readDds(bytes) {
  const header = new Uint32Array(bytes, 0, 32), isHalf = header[21] !== 0;
  let offset = header.byteLength;
  const mipmaps = Array.from({ length: header[7] }, (_, level) => {
    const width = header[4] >> level || 1, height = header[3] >> level || 1;
    const data = new (isHalf ? Uint16Array : Uint8Array)(bytes, offset, 4 * width * height);
    offset += data.byteLength;
    return { data, width, height };
  });
  const [{ data, width, height }] = mipmaps;
  return Object.assign(new THREE.DataTexture(data, width, height), { mipmaps, type: isHalf ? THREE.HalfFloatType : THREE.UnsignedByteType });
}

@end
@if has_floats | has_pictures
async function decode(blob) {
  @if has_floats
  if ((await blob.slice(0, 4).text()) === 'DDS ') return readDds(await blob.arrayBuffer());
  @end
  return new THREE.Texture(await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }));
}

async function load(url, colorSpace, wrapS, wrapT, magFilter) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.url + ': ' + response.statusText);
  return Object.assign(await decode(await response.blob()), {
    colorSpace, wrapS, wrapT, magFilter, minFilter: THREE.LinearMipmapLinearFilter, flipY: false, needsUpdate: true,
  });
}

@end
const textures = {
  @insert textures
};

const createUniforms = () => ({
  @insert values
});

/** The page's clock, unless `source.time` has been set. */
const secondsOf = (source) => (source.time ?? performance.now() / 1000) % 3600;
