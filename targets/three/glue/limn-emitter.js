// Particles. Their motion is in the vertex shader; this only fills the table that it reads.
import * as THREE from 'three';

const SHAPES = ['point', 'sphere', 'disc', 'ring', 'box'], GROUNDS = ['none', 'die', 'bounce'];
const NUMBERS = 1021 * 1021; // after which the particles repeat
const FIXED_ROWS = 13, MOST_POSES = 64, MOST_GUSTS = 32, MOST_ROWS = 384;
const GUST_SPEED = 2; // metres a second, at the height of a gust of strength 1

/**
 * An emitter's keys, as in a limn scene. They can be changed at any time. `wind` is the velocity that
 * the air gives; under a Weather, that is `wind_share` of its wind. A key of `size` or `color` is an age from 0 to 1, then its values.
 * @typedef {Record<'radius' | 'rate' | 'life' | 'life_variation' | 'speed_variation' | 'spread' | 'outward' | 'drag' | 'turbulence'
 *   | 'turbulence_rate' | 'ground_height' | 'bounce' | 'friction' | 'angle' | 'spin' | 'stretch' | 'trail' | 'trail_width'
 *   | 'trail_segments' | 'size_variation' | 'seed' | 'start' | 'duration' | 'burst' | 'wind_share', number>
 *   & Record<'area' | 'velocity' | 'gravity' | 'wind', number[]>
 *   & Record<'size' | 'color', number[][]> & { shape: string, ground: string, ground_follows: boolean, timed: boolean }} Particles
 * @typedef {{ seconds: number, matrix: THREE.Matrix4, air: THREE.Vector3, drift: THREE.Vector3 }} Pose `drift` is how far the air had gone.
 * @typedef {import('./limn-weather.js').Weather} Weather
 */

/**
 * Adds to a material's vertex shader what places each particle.
 * @param {THREE.Material} material
 * @param {THREE.DataTexture} table
 * @param {string} motion
 */
function addMotion(material, table, motion) {
  const { onBeforeCompile } = material, key = material.customProgramCacheKey.bind(material);
  material.customProgramCacheKey = () => key() + 'particles';
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    shader.uniforms.limn_emitter = { value: table };
    shader.vertexShader = shader.vertexShader.replace('void main() {', () => motion);
  };
}

/**
 * A strip that the lower half of a texture is drawn out along.
 * @param {Particles} particles
 */
function createRibbon({ trail_width, trail_segments }) {
  const strip = new THREE.PlaneGeometry(trail_width, 1, 1, trail_segments), { uv } = strip.attributes;
  const along = Array.from({ length: uv.count }, (_, i) => 1 - uv.getY(i));
  along.forEach((share, i) => uv.setY(i, 0.5 + 0.5 * share));
  return strip.setAttribute('limn_trail_share', new THREE.Float32BufferAttribute(along, 1));
}

/** Draws copies of a geometry as particles. */
export class Emitter extends THREE.Group {
  /** Whether its last particle has gone. */
  finished = false;
  #table = new THREE.DataTexture(new Float32Array(4 * MOST_ROWS), MOST_ROWS, 1, THREE.RGBAFormat, THREE.FloatType);
  /** @type {THREE.Mesh<THREE.InstancedBufferGeometry>[]} */
  #meshes = [];
  /** @type {Set<Weather['gusts'][number]>} Those that have moved a particle that may still be alive. */
  #gusts = new Set();
  /** @type {Pose[]} */
  #poses = [];
  /** @type {number | undefined} The clock's time when its own was 0. */
  #began = 0;
  #seconds = 0;
  /** @type {Weather | undefined} */
  #weather;
  #stopped = Infinity;

  /**
   * @param {Particles} particles
   * @param {THREE.BufferGeometry} shape
   * @param {string} motion
   * @param {(mesh: THREE.Mesh) => void} applyMaterial
   */
  constructor(particles, shape, motion, applyMaterial) {
    super();
    this.particles = particles;
    for (const { index, attributes } of particles.trail > 0 ? [createRibbon(particles), shape] : [shape]) {
      /** @type {(size: number, value: number) => THREE.BufferAttribute} */
      const filled = (size, value) => new THREE.BufferAttribute(new Float32Array(size * attributes.position.count).fill(value), size);
      const geometry = new THREE.InstancedBufferGeometry().setIndex(index);
      geometry.attributes = { color: filled(4, 1), limn_trail_share: filled(1, -1), ...attributes };
      geometry.boundingSphere = new THREE.Sphere(); // so emitters that share a place are drawn in the order listed
      geometry.instanceCount = 0;
      const mesh = new THREE.Mesh(geometry);
      mesh.frustumCulled = false;
      applyMaterial(mesh);
      for (const material of [mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial].flat())
        if (material) addMotion(material, this.#table, motion);
      this.#meshes.push(mesh);
      this.add(mesh);
    }
  }

  /** Whether it ends by itself. */
  get once() {
    return this.particles.timed && Number.isFinite(this.particles.duration);
  }

  /**
   * Plays it afresh, even if it was stopped.
   * @param {number} [clock] The time at which it starts. Without one, it starts at the next update.
   */
  restart(clock) {
    this.#began = clock;
    this.#poses = [];
    this.#stopped = Infinity;
    this.finished = false;
  }

  /** No more are born, and those in flight finish. */
  stop() {
    this.#stopped = Math.min(this.#stopped, this.#seconds);
  }

  dispose() {
    this.#table.dispose();
  }

  /**
   * @param {number} clock
   * @param {Weather} [weather]
   */
  update(clock, weather) {
    this.#began ??= clock;
    if (clock - this.#began < this.#seconds) this.#poses = [];
    const p = this.particles, now = (this.#seconds = clock - this.#began), longest = p.life * (1 + p.life_variation);

    // The count of births at each corner of its line, over the life of the oldest particle.
    const end = Math.min(p.start + p.duration, this.#stopped), to = Math.min(end, now);
    const from = Math.max(p.timed ? p.start : -Infinity, now - longest);
    const births = [from, to].map((time) => [p.burst + p.rate * (time - p.start), time]);
    if (p.timed && from === p.start) births.unshift([0, from]);
    const first = Math.floor(births[0][0]), last = births[births.length - 1][0];
    this.finished = now > end + longest;

    const air = weather ? weather.air.clone().multiplyScalar(p.wind_share) : new THREE.Vector3().fromArray(p.wind);
    const lists = [
      p.size,
      p.color.flatMap(([age, ...color]) => [[age], color]),
      births.map(([count, time]) => [count - first, time - now]),
      this.#notePose(now, longest, air, weather).flatMap(({ seconds, matrix }) => [
        [seconds - now, matrix.getMaxScaleOnAxis()],
        ...[0, 1, 2].map((row) => [0, 4, 8, 12].map((column) => matrix.elements[column + row])),
      ]),
      this.#noteGusts(longest, weather),
    ];
    const starts = lists.map((_, i) => FIXED_ROWS + lists.slice(0, i).flat().length);
    const rows = [
      [THREE.MathUtils.euclideanModulo(first, NUMBERS), 2 * NUMBERS, 2 * NUMBERS, p.seed],
      [p.life, p.life_variation, p.speed_variation, p.size_variation],
      [...p.area, p.radius],
      [...p.velocity, p.spread],
      [...p.gravity, p.drag],
      [...air, p.wind_share * GUST_SPEED],
      [...air.clone().normalize(), Number(p.ground_follows)],
      [SHAPES.indexOf(p.shape), p.outward, p.turbulence, p.turbulence_rate],
      [p.angle, p.spin, p.stretch, p.trail],
      [GROUNDS.indexOf(p.ground), p.ground_height, p.bounce, p.friction],
      [starts[0], p.size.length, starts[1], p.color.length],
      [starts[2], births.length, starts[3], lists[3].length / 4],
      [starts[4], lists[4].length / 2],
      ...lists.flat(),
    ];
    rows.forEach((row, i) => this.#table.image.data?.set(row, 4 * i));
    this.#table.needsUpdate = true;
    const count = from <= to && last > births[0][0] ? Math.ceil(last) - first : 0;
    for (const mesh of this.#meshes) mesh.visible = (mesh.geometry.instanceCount = count) > 0;
  }

  /**
   * @param {number} longest
   * @param {Weather} [weather]
   */
  #noteGusts(longest, weather) {
    if (!weather || !this.particles.wind_share) return [];
    const now = weather.seconds, gusts = this.#gusts;
    for (const gust of gusts) if (now < gust.start || now > gust.start + gust.duration + longest) gusts.delete(gust);
    for (const gust of weather.gusts) if (gusts.size < MOST_GUSTS) gusts.add(gust);
    return [...gusts].flatMap(({ position, radius, start, duration, strength }) => [[...position, radius], [(now - start) / duration, duration, strength]]);
  }

  /**
   * Returns where it has been, so that it leaves its particles behind when it moves. The shader takes the air to have always
   * blown as it does now, so each place is also shifted by how differently it has blown since.
   * @param {number} seconds
   * @param {number} longest
   * @param {THREE.Vector3} air
   * @param {Weather} [weather]
   * @returns {Pose[]}
   */
  #notePose(seconds, longest, air, weather) {
    this.updateWorldMatrix(true, false);
    const drift = weather ? weather.drift.clone().multiplyScalar(this.particles.wind_share) : air.clone().multiplyScalar(seconds);
    const pose = { seconds, drift, air, matrix: this.matrixWorld.clone() }, poses = this.#poses;
    if (poses.length && weather !== this.#weather) poses.length = 0;
    this.#weather = weather;
    if (!poses.length || seconds - poses[poses.length - 1].seconds > longest / (MOST_POSES - 3)) poses.push(pose);
    if (poses.length === MOST_POSES - 1) poses.shift();
    // A stream that has no start had particles before its first pose.
    const [oldest] = poses, earlier = oldest.drift.clone().addScaledVector(oldest.air, -longest);
    const before = this.particles.timed || !weather ? [] : [{ ...oldest, seconds: oldest.seconds - longest, drift: earlier }];
    const shifted = [...before, ...poses, pose].map((each) => {
      const shift = drift.clone().sub(each.drift).addScaledVector(air, each.seconds - seconds);
      if (!weather || shift.lengthSq() < 1e-6) return each;
      return { ...each, matrix: each.matrix.clone().setPosition(shift.add(new THREE.Vector3().setFromMatrixPosition(each.matrix))) };
    });
    return shifted.every(({ matrix }) => matrix.equals(pose.matrix)) ? [pose] : shifted;
  }
}
