const ATTRIBUTES = { position: 3, normal: 3, tangent: 4, uv: 2, uv1: 2, color: 4, flex: 1 };
const UP = new THREE.Vector3(0, 1, 0);

/** From -1 to 1, and always the same for one particle and purpose. */
const random = (particle, purpose) => 2 * THREE.MathUtils.euclideanModulo(Math.sin(particle * 12.9898 + purpose * 78.233) * 43758.5453, 1) - 1;

/** The values at an age from 0 to 1, between keys that are each an age and its values. */
function ramp(keys, age) {
  const to = keys.find((key) => key[0] > age) ?? keys.at(-1), from = keys.findLast((key) => key[0] <= age) ?? to;
  return to.slice(1).map((value, i) => THREE.MathUtils.lerp(from[i + 1], value, THREE.MathUtils.inverseLerp(from[0], to[0], age)));
}

function birthplace({ shape, radius, area }, number) {
  const [a, b, c] = [0, 1, 2].map((purpose) => random(number, purpose));
  if (shape === 'box') return new THREE.Vector3(a * area[0], b * area[1], c * area[2]).multiplyScalar(0.5);
  const reach = { point: 0, ring: 1, disc: Math.sqrt(Math.abs(a)), sphere: Math.cbrt(Math.abs(a)) }[shape];
  return new THREE.Vector3().setFromSphericalCoords(radius * reach, shape === 'sphere' ? Math.acos(b) : Math.PI / 2, Math.PI * c);
}

/** How far a particle has wandered along one axis. */
function wander({ turbulence, turbulenceRate }, number, seconds, axis) {
  const growth = turbulenceRate * Math.PI * (1 + 0.5 * random(number, 11 + axis));
  return turbulence * -Math.expm1(-growth * seconds) * Math.sin(Math.PI * random(number, 14 + axis) + 2 * growth * seconds);
}

/** Where a particle is and how it moves, some seconds after its birth. */
function fly(particles, number, seconds) {
  const start = birthplace(particles, number), thrown = new THREE.Vector3(...particles.velocity);
  const stray = Math.acos(1 - Math.abs(random(number, 3)) * (1 - Math.cos(THREE.MathUtils.degToRad(particles.spread))));
  const launch = new THREE.Vector3()
    .setFromSphericalCoords(thrown.length() * (1 + particles.speedVariation * random(number, 4)), stray, Math.PI * random(number, 5))
    .applyQuaternion(new THREE.Quaternion().setFromUnitVectors(UP, thrown.lengthSq() ? thrown.normalize() : UP))
    .addScaledVector(start.clone().normalize(), particles.outward);
  const drag = Math.max(particles.drag, 0.0001), coasted = -Math.expm1(-drag * seconds) / drag, caught = -Math.expm1(-seconds / 0.3);
  const gravity = new THREE.Vector3(...particles.gravity), wind = new THREE.Vector3(...particles.wind);
  const wandered = new THREE.Vector3(...[0, 1, 2].map((axis) => wander(particles, number, seconds, axis)));
  return {
    position: start.add(wandered).addScaledVector(launch, coasted).addScaledVector(gravity, (seconds - coasted) / drag).addScaledVector(wind, seconds - 0.3 * caught),
    velocity: launch.multiplyScalar(Math.exp(-drag * seconds)).addScaledVector(gravity, coasted).addScaledVector(wind, caught),
  };
}

/** Particles keep no state: each one's place follows from its age. The oldest is drawn first. */
function placeParticles(mesh, particles, time) {
  const { color, particle } = mesh.geometry.attributes, newest = Math.floor(time * particles.rate);
  for (let i = 0; i < mesh.count; i++) {
    const number = newest - (mesh.count - 1 - i), seconds = time - number / particles.rate;
    const age = seconds / (particles.life * (1 + particles.lifeVariation * random(number, 6)));
    const { position, velocity } = fly(particles, number, seconds), turn = new THREE.Quaternion();
    const size = age < 1 ? ramp(particles.size, age)[0] * (1 + particles.sizeVariation * random(number, 7)) : 0.000001;
    const scale = new THREE.Vector3(size, size + (age < 1 ? particles.stretch * velocity.length() : 0), size);
    if (particles.stretch) turn.setFromUnitVectors(UP, velocity.normalize());
    mesh.setMatrixAt(i, new THREE.Matrix4().compose(position, turn, scale));
    color.setXYZW(i, ...ramp(particles.color, age));
    particle.setXYZ(i, THREE.MathUtils.degToRad(particles.angle * random(number, 8) + particles.spin * random(number, 9) * seconds), age, Math.abs(random(number, 10)));
  }
  mesh.instanceMatrix.needsUpdate = color.needsUpdate = particle.needsUpdate = true;
}

/** Makes one object's mesh. Its `userData.update(seconds)` sets its clock. */
function createMesh(data) {
  const { particles, instances } = data, geometry = new THREE.BufferGeometry().setIndex(data.indices);
  for (const [name, size] of Object.entries(ATTRIBUTES))
    if (data[name]) geometry.setAttribute(name, new THREE.Float32BufferAttribute(data[name], size));
  const count = particles ? Math.ceil(particles.rate * particles.life * (1 + particles.lifeVariation)) : instances?.length;
  const mesh = count ? new THREE.InstancedMesh(geometry, undefined, count) : new THREE.Mesh(geometry);
  instances?.forEach((numbers, i) => {
    mesh.setMatrixAt(i, new THREE.Matrix4().fromArray(numbers));
    mesh.setColorAt(i, new THREE.Color().fromArray(numbers, 16));
  });
  for (const [name, size] of particles ? [['color', 4], ['particle', 3]] : [])
    geometry.setAttribute(name, new THREE.InstancedBufferAttribute(new Float32Array(size * count), size));
  // Emitters that share a place are then drawn in the order listed.
  if (particles) mesh.boundingSphere = new THREE.Sphere();
  mesh.applyMatrix4(new THREE.Matrix4().fromArray(data.matrix));
  data.exported.applyMaterial(mesh, data.exported.createMaterial({ flipV: false }));
  mesh.userData.captureScene = data.exported.captureScene;
  mesh.userData.update = (seconds) => {
    mesh.material.time = seconds;
    if (particles) placeParticles(mesh, particles, seconds);
  };
  return Object.assign(mesh, { castShadow: data.castShadow, receiveShadow: true, frustumCulled: !particles });
}

/** three.js counts light in units pi times larger, and fades it later: hence the shorter range. */
function createLight({ color, intensity, radius, matrix, flicker, flickerSeconds }) {
  const light = new THREE.PointLight(new THREE.Color(...color), Math.PI * intensity, 0.8 * radius, 0);
  light.position.fromArray(matrix, 12);
  light.userData.update = (seconds) => {
    if (!flicker) return;
    const at = THREE.MathUtils.euclideanModulo(seconds / flickerSeconds, 1) * flicker.length, key = (i) => flicker[Math.floor(i) % flicker.length];
    light.intensity = Math.PI * intensity * THREE.MathUtils.lerp(key(at), key(at + 1), at % 1);
  };
  return light;
}

/** Makes a group of everything. Call its `update(renderer, scene, camera, seconds)` before each frame. */
export function createGroup() {
  const meshes = objects.map(createMesh), parts = [...meshes, ...lights.map(createLight)], group = new THREE.Group();
  for (const part of parts) group.add(part);
  group.update = (renderer, scene, camera, seconds = performance.now() / 1000) => {
    for (const part of parts) part.userData.update(seconds);
    for (const mesh of meshes) mesh.userData.captureScene?.(mesh.material, renderer, scene, camera);
  };
  return group;
}
