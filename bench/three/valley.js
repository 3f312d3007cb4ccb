// The scene that is timed: a valley with 240 trees and rocks round a hollow, in three.js's own materials.
import * as THREE from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

const TREES = 150, ROCKS = 84, LAMPS = 6;
const random = (low = 0, high = 1) => THREE.MathUtils.lerp(low, high, THREE.MathUtils.seededRandom());

/** @type {(x: number, z: number) => number} */
function groundAt(x, z) {
  const out = Math.hypot(x, z) + 1.5 * Math.sin(x * 0.3) * Math.cos(z * 0.23);
  return 3.6 * THREE.MathUtils.smoothstep(out, 6, 18) - 2.8 + 0.1 * Math.max(out - 17, 0) * (1.3 + Math.sin(x * 0.11 + z * 0.07));
}

/**
 * A dented ball.
 * @param {number} radius
 * @param {number} detail
 */
function lump(radius, detail) {
  const ball = mergeVertices(new THREE.IcosahedronGeometry(radius, detail).deleteAttribute('normal').deleteAttribute('uv'));
  const { position } = ball.attributes, point = new THREE.Vector3();
  for (let i = 0; i < position.count; i++) position.setXYZ(i, ...point.fromBufferAttribute(position, i).multiplyScalar(random(0.9, 1.08)).toArray());
  ball.computeVertexNormals();
  return ball;
}

function createSky() {
  const [width, height] = [256, 128], pixels = new Uint8Array(4 * width * height), color = new THREE.Color();
  for (let i = 0; i < width * height; i++) {
    const rise = Math.max((2 * Math.floor(i / width)) / height - 1, 0);
    color.set(0xc8dcec).lerp(new THREE.Color(0x3a70c0), Math.sqrt(rise)).convertLinearToSRGB();
    pixels.set([255 * color.r, 255 * color.g, 255 * color.b, 255], 4 * i);
  }
  const mapping = THREE.EquirectangularReflectionMapping;
  return Object.assign(new THREE.DataTexture(pixels, width, height), { mapping, colorSpace: THREE.SRGBColorSpace, magFilter: THREE.LinearFilter, needsUpdate: true });
}

/** @param {number} detail Of the trees and rocks: 4 gives them about 1,000 triangles each, and 9 about 4,000. */
export function createValley(detail = 4) {
  THREE.MathUtils.seededRandom(1);
  const scene = Object.assign(new THREE.Scene(), { background: createSky() });
  /** @param {number} color */
  const matte = (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.9 });
  const land = new THREE.PlaneGeometry(120, 120, 96, 96).rotateX(-Math.PI / 2), { position } = land.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, groundAt(position.getX(i), position.getZ(i)));
  land.computeVertexNormals();
  scene.add(Object.assign(new THREE.Mesh(land, matte(0x8a9058)), { receiveShadow: true }));

  const trunk = new THREE.CylinderGeometry(0.12, 0.2, 2.4, 10).translate(0, 1.2, 0).deleteAttribute('uv');
  const crown = mergeGeometries([[0, 3.4, 0], [0.8, 2.7, 0.3], [-0.7, 2.8, -0.4]].map(([x, y, z]) => lump(1.1, detail).translate(x, y, z)));
  const kinds = [
    { count: TREES, from: 17, to: 40, geometry: mergeGeometries([trunk, crown], true), material: [matte(0x604830), matte(0x407030)] },
    { count: ROCKS, from: 10, to: 18, geometry: lump(0.5, detail), material: matte(0x8c8880) },
    { count: LAMPS, from: 15, to: 16, geometry: lump(0.25, 2).translate(0, 1, 0), material: new THREE.MeshStandardMaterial({ emissive: 0xffa040, emissiveIntensity: 8 }) },
  ];
  for (const { count, from, to, geometry, material } of kinds)
    for (let i = 0; i < count; i++) {
      const mesh = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true });
      const angle = random(-1.4, 1.4), away = random(from, to), [x, z] = [away * Math.sin(angle), -away * Math.cos(angle)];
      mesh.position.set(x, groundAt(x, z), z);
      mesh.rotation.y = random(0, 6);
      mesh.scale.setScalar(random(0.7, 1.4));
      scene.add(mesh);
    }

  const sun = Object.assign(new THREE.DirectionalLight(0xfff2dc, 3), { castShadow: true });
  sun.position.set(45, 36, 10);
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.normalBias = 0.1;
  Object.assign(sun.shadow.camera, { left: -45, right: 45, bottom: -45, top: 45 });
  scene.add(sun, new THREE.HemisphereLight(0xb0ccf0, 0x404830, 1.2));
  const camera = new THREE.PerspectiveCamera(55, 16 / 9, 0.1, 300);
  return { scene, camera, sun };
}
