// The game's own art, in plain three.js. Nothing here knows of limn.
import * as THREE from 'three';

const { lerp, seededRandom, smoothstep } = THREE.MathUtils;
export const random = (low = 0, high = 1) => lerp(low, high, seededRandom());

/** @type {(x: number, z: number) => number} The lake lies in a hollow, and its surface is at 0. */
export function groundAt(x, z) {
  const out = Math.hypot(0.8 * x, z + 9) + 1.1 * Math.sin(0.35 * x + 1) * Math.cos(0.3 * z);
  const hills = Math.max(out - 16, 0) * (0.17 + 0.09 * Math.sin(0.13 * x + 2) * Math.cos(0.1 * z));
  return 2.75 * smoothstep(out, 4, 14) - 2.3 + Math.min(hills, 9);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.ColorRepresentation} color
 * @param {[number, number, number]} position
 * @param {THREE.MeshStandardMaterialParameters} [look]
 */
function part(geometry, color, position, look) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.8, ...look }));
  mesh.position.set(...position);
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

/** @param {[number, number][]} outline Each is a radius and a height. */
const turned = (outline) => new THREE.LatheGeometry(outline.map((point) => new THREE.Vector2(...point)), 20);

export function createLand() {
  const geometry = new THREE.PlaneGeometry(150, 150, 150, 150).rotateX(-Math.PI / 2), { position } = geometry.attributes;
  const colors = [], [mud, sand, turf, moss] = [0x786848, 0xcdb584, 0x6c9038, 0x48742e].map((hex) => new THREE.Color(hex));
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)], y = groundAt(x, z), green = turf.clone().lerp(moss, 0.5 + 0.3 * Math.sin(0.5 * x) * Math.sin(0.4 * z) + random(-0.2, 0.2));
    position.setY(i, y);
    colors.push(...mud.clone().lerp(sand, smoothstep(y, -0.5, 0.12)).lerp(green, smoothstep(y + random(-0.03, 0.03), 0.2, 0.36)).toArray());
  }
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3)).computeVertexNormals();
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true })), { receiveShadow: true });
}

/**
 * @param {THREE.InstancedMesh} mesh
 * @param {() => [number, number, number] | undefined} choose Gives an x, a z and a size, or nothing to try again.
 */
function scatter(mesh, choose) {
  const dummy = new THREE.Object3D();
  for (let i = 0; i < mesh.count; ) {
    const [x, z, size] = choose() ?? [];
    if (x === undefined || z === undefined || !size) continue;
    dummy.position.set(x, groundAt(x, z), z);
    dummy.rotation.y = random(0, 7);
    dummy.scale.setScalar(size);
    dummy.updateMatrix();
    mesh.setMatrixAt(i, dummy.matrix);
    mesh.setColorAt(i++, new THREE.Color().setRGB(random(0.75, 1.1), random(0.85, 1.05), 0.9));
  }
  return Object.assign(mesh, { receiveShadow: true });
}

export function createGrass() {
  const blade = new THREE.PlaneGeometry(0.05, 0.3, 1, 2).translate(0, 0.15, 0), { position, normal } = blade.attributes, colors = [];
  for (let i = 0; i < position.count; i++) {
    const up = position.getY(i) / 0.3;
    position.setXYZ(i, position.getX(i) * (1 - up * up), position.getY(i), 0.08 * up * up);
    normal.setXYZ(i, 0, 1, 0);
    colors.push(...new THREE.Color(0x54802e).lerp(new THREE.Color(0xb4c858), up).toArray());
  }
  // Both sides are fronts, so that both are lit as the ground is.
  const front = [...(blade.index?.array ?? [])];
  blade.setIndex([...front, ...[...front].reverse()]).setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  return scatter(new THREE.InstancedMesh(blade, new THREE.MeshLambertMaterial({ vertexColors: true }), 14000), () => {
    const [x, z] = [random(-12, 12), random(0, 11)];
    return groundAt(x, z) > random(0.3, 0.42) && Math.hypot(x + 2.8, z - 4.6) > random(0.6, 1.2) ? [x, z, random(0.5, 1.2)] : undefined;
  });
}

export function createRocks() {
  const rocks = new THREE.InstancedMesh(new THREE.DodecahedronGeometry(0.4).scale(1.3, 0.7, 1), new THREE.MeshLambertMaterial({ color: 0x98928e, flatShading: true }), 70);
  return scatter(Object.assign(rocks, { castShadow: true }), () => {
    const [x, z] = [random(-20, 20), random(-24, 6)];
    return Math.abs(groundAt(x, z)) < 0.25 && Math.hypot(x, z - 3) > 3 ? [x, z, 0.3 + 1.6 * random() ** 3] : undefined;
  });
}

export function createPines() {
  const pine = turned([[0.12, -0.3], [0.1, 0.8], [1.2, 0.7], [0.45, 2], [0.95, 1.9], [0.3, 3.1], [0.62, 3], [0, 4.4]]);
  return scatter(new THREE.InstancedMesh(pine, new THREE.MeshLambertMaterial({ color: 0x2c5a38 }), 220), () => {
    const [x, z] = [random(-60, 60), random(-60, -8)];
    return groundAt(x, z) > 0.6 ? [x, z, random(0.7, 1.6)] : undefined;
  });
}

/** He faces +Z. */
export function createWizard() {
  const wizard = new THREE.Group(), blue = 0x3848b0, ball = (radius = 1) => new THREE.SphereGeometry(radius, 16, 12);
  wizard.add(
    part(turned([[0, 0.06], [0.38, 0.06], [0.3, 0.45], [0.22, 0.8], [0.23, 0.98], [0.08, 1.08]]), blue, [0, 0, 0]),
    part(new THREE.TorusGeometry(0.25, 0.035, 8, 20).rotateX(Math.PI / 2), 0xe8b040, [0, 0.66, 0]),
    part(ball(0.19), 0xf0c098, [0, 1.19, 0]),
    part(ball(0.045), 0xe8a080, [0, 1.18, 0.19]),
    part(new THREE.ConeGeometry(0.16, 0.46, 12).rotateX(Math.PI - 0.25), 0xf4f0e8, [0, 0.93, 0.17]),
    part(turned([[0, 0], [0.42, -0.03], [0.42, 0], [0.2, 0.06], [0.1, 0.36], [0, 0.62]]).rotateX(-0.2), blue, [0, 1.31, -0.02]),
    part(new THREE.TorusGeometry(0.19, 0.03, 8, 20).rotateX(Math.PI / 2 - 0.2), 0xe8b040, [0, 1.39, -0.036]),
    part(new THREE.CylinderGeometry(0.02, 0.025, 1.5), 0x684428, [0.46, 0.78, 0.15]),
    part(new THREE.OctahedronGeometry(0.08).scale(1, 1.5, 1), 0x000000, [0.46, 1.62, 0.15], { emissive: 0x50d0ff, emissiveIntensity: 5 }),
  );
  for (const side of [-1, 1])
    wizard.add(
      part(new THREE.ConeGeometry(0.11, 0.42, 10).rotateZ(0.75 * side).rotateX(-0.35), blue, [0.28 * side, 0.86, 0.06]),
      part(ball(0.06), 0xf0c098, [0.44 * side, 0.7, 0.13]),
      part(ball(0.022), 0x101018, [0.07 * side, 1.24, 0.165]),
    );
  return wizard;
}

/** It is 2.6 m long, along Z. */
export function createBoat() {
  const hull = new THREE.SphereGeometry(1, 20, 8, 0, 2 * Math.PI, Math.PI / 2).scale(0.6, 0.5, 1.3);
  const cloth = new THREE.Shape([[0, 0], [1.15, 0], [0, 1.9]].map((point) => new THREE.Vector2(...point)));
  const sail = part(new THREE.ShapeGeometry(cloth), 0xfff0d8, [0, 0.65, 0.25], { side: THREE.DoubleSide, emissive: 0x806848 });
  const boat = new THREE.Group().add(
    Object.assign(part(hull, 0xa83828, [0, 0.3, 0], { side: THREE.DoubleSide }), { receiveShadow: false }),
    part(new THREE.TorusGeometry(1, 0.05, 6, 28).rotateX(Math.PI / 2).scale(0.6, 1, 1.3), 0xf0e0c0, [0, 0.3, 0]),
    part(new THREE.CircleGeometry(1, 20).rotateX(-Math.PI / 2).scale(0.56, 1, 1.22), 0xa07848, [0, 0.2, 0]),
    part(new THREE.CylinderGeometry(0.025, 0.04, 2.5), 0x684428, [0, 1.4, 0.25]),
    sail,
  );
  return { boat, sail };
}

/** An evening sky, painted all the way round. */
export function createSky() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2048, height: 1024 });
  const paint = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')), air = paint.createLinearGradient(0, 0, 0, 512);
  for (const [at, color] of Object.entries({ 0: '#28509c', 0.6: '#5c8ccc', 0.82: '#a4b8d8', 0.93: '#f0c8a8', 1: '#f0c8a8' }).sort()) air.addColorStop(Number(at), color);
  paint.fillStyle = air;
  paint.fillRect(0, 0, 2048, 1024);
  for (let cloud = 0; cloud < 40; cloud++) {
    const [x, y] = [random(100, 1948), random(300, 460)];
    for (let puff = 0; puff < 14; puff++) {
      const soft = paint.createRadialGradient(0, 0, 0, 0, 0, 1);
      soft.addColorStop(0, '#ffe8d870');
      soft.addColorStop(1, '#ffe8d800');
      paint.setTransform(random(14, 40), 0, 0, random(3, 7), x + random(-55, 55), y + random(-6, 6));
      paint.fillStyle = soft;
      paint.fillRect(-1, -1, 2, 2);
    }
  }
  return Object.assign(new THREE.CanvasTexture(canvas), { mapping: THREE.EquirectangularReflectionMapping, colorSpace: THREE.SRGBColorSpace });
}
