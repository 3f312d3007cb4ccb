@include limn:targets/common/banner.txt
import * as THREE from 'three';

// An uncompressed DDS file of bytes or half floats, with its mipmaps. Any THREE.Texture with
// flipY off can take its place among the uniforms.
async function load(file, colorSpace, wrapS, wrapT, magFilter) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(response.url + ': ' + response.statusText);
  const bytes = await response.arrayBuffer(), header = new Uint32Array(bytes, 0, 32), isHalf = header[21] !== 0;
  let offset = header.byteLength;
  const mipmaps = Array.from({ length: header[7] }, (_, level) => {
    const width = header[4] >> level || 1, height = header[3] >> level || 1;
    const data = new (isHalf ? Uint16Array : Uint8Array)(bytes, offset, 4 * width * height);
    offset += data.byteLength;
    return { data, width, height };
  });
  return Object.assign(new THREE.DataTexture(mipmaps[0].data, mipmaps[0].width, mipmaps[0].height), {
    mipmaps, colorSpace, wrapS, wrapT, magFilter, minFilter: THREE.LinearMipmapLinearFilter,
    type: isHalf ? THREE.HalfFloatType : THREE.UnsignedByteType, needsUpdate: true,
  });
}

const textures = {
  @insert textures
};

const createUniforms = () => ({
  @insert values
});

/** The page's clock, unless `source.time` has been set. */
const secondsOf = (source) => (source.time ?? performance.now() / 1000) % 3600;
