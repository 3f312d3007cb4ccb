@include limn:targets/common/banner.txt
import * as THREE from 'three';

async function load(file, colorSpace, wrapS, wrapT, magFilter) {
  const texture = await new THREE.TextureLoader().loadAsync(new URL(file, import.meta.url).href);
  return Object.assign(texture, { colorSpace, wrapS, wrapT, magFilter, flipY: false });
}

const textures = {
  @insert textures
};

const createUniforms = () => ({
  @insert values
});

/** The page's clock, unless `source.time` has been set. */
const secondsOf = (source) => (source.time ?? performance.now() / 1000) % 3600;
