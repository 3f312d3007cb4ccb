@insert motion

const SHAPES = ['point', 'sphere', 'disc', 'ring', 'box'], GROUNDS = ['none', 'die', 'bounce'];
const NUMBERS = 1021 * 1021; // after which the particles repeat
const FIXED_ROWS = 13, MOST_POSES = 64, MOST_ROWS = 320;

/**
 * An emitter's keys, as in a limn scene. They can be changed at any time. `wind` is the velocity that
 * the air gives. A key of `size` or `color` is an age from 0 to 1, then its values.
 * @typedef {Record<'radius' | 'rate' | 'life' | 'life_variation' | 'speed_variation' | 'spread' | 'outward' | 'drag' | 'turbulence'
 *   | 'turbulence_rate' | 'ground_height' | 'bounce' | 'friction' | 'angle' | 'spin' | 'stretch' | 'trail' | 'trail_width'
 *   | 'trail_segments' | 'size_variation' | 'seed' | 'start' | 'duration' | 'burst', number> & Record<'area' | 'velocity' | 'gravity' | 'wind', number[]>
 *   & Record<'size' | 'color', number[][]> & { shape: string, ground: string, ground_follows: boolean, timed: boolean }} Particles
 * @typedef {{ seconds: number, matrix: THREE.Matrix4 }} Pose
 */

/**
 * Adds to a material's vertex shader what places each particle.
 * @param {THREE.Material} material
 * @param {THREE.DataTexture} table
 */
function addMotion(material, table) {
  const { onBeforeCompile } = material, key = material.customProgramCacheKey() + 'particles';
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile(shader, renderer);
    shader.uniforms.limn_emitter = { value: table };
    shader.vertexShader = shader.vertexShader.replace('void main() {', (mark) => motion + mark + placement);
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

/** Draws copies of a geometry as particles. It only fills the table that `motion` reads. */
class Emitter extends THREE.Group {
  /** Whether its last particle has gone. */
  finished = false;
  #table = new THREE.DataTexture(new Float32Array(4 * MOST_ROWS), MOST_ROWS, 1, THREE.RGBAFormat, THREE.FloatType);
  /** @type {THREE.InstancedBufferGeometry[]} */
  #geometries = [];
  /** @type {Pose[]} */
  #poses = [];
  /** @type {number | undefined} The clock's time when its own was 0. */
  #began = 0;
  #seconds = 0;
  #stopped = Infinity;

  /**
   * @param {Particles} particles
   * @param {THREE.BufferGeometry} shape
   * @param {(mesh: THREE.Mesh) => void} applyMaterial
   */
  constructor(particles, shape, applyMaterial) {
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
        if (material) addMotion(material, this.#table);
      this.#geometries.push(geometry);
      this.add(mesh);
    }
  }

  /** Plays it afresh from the next update, even if it was stopped. */
  restart() {
    this.#began = undefined;
    this.#stopped = Infinity;
    this.finished = false;
  }

  /** No more are born, and those in flight finish. */
  stop() {
    this.#stopped = Math.min(this.#stopped, this.#seconds);
  }

  /** @param {number} clock */
  update(clock) {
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

    const lists = [
      p.size,
      p.color.flatMap(([age, ...color]) => [[age], color]),
      births.map(([count, time]) => [count - first, time - now]),
      this.#notePose(now, longest).flatMap(({ seconds, matrix }) => [
        [seconds - now, matrix.getMaxScaleOnAxis()],
        ...[0, 1, 2].map((row) => [0, 4, 8, 12].map((column) => matrix.elements[column + row])),
      ]),
    ];
    const starts = lists.map((_, i) => FIXED_ROWS + lists.slice(0, i).flat().length);
    const rows = [
      [THREE.MathUtils.euclideanModulo(first, NUMBERS), 2 * NUMBERS, 2 * NUMBERS, p.seed],
      [p.life, p.life_variation, p.speed_variation, p.size_variation],
      [...p.area, p.radius],
      [...p.velocity, p.spread],
      [...p.gravity, p.drag],
      [...p.wind, 0],
      [0, 0, 0, Number(p.ground_follows)],
      [SHAPES.indexOf(p.shape), p.outward, p.turbulence, p.turbulence_rate],
      [p.angle, p.spin, p.stretch, p.trail],
      [GROUNDS.indexOf(p.ground), p.ground_height, p.bounce, p.friction],
      [starts[0], p.size.length, starts[1], p.color.length],
      [starts[2], births.length, starts[3], lists[3].length / 4],
      [0, 0, 0, 0], // no gusts
      ...lists.flat(),
    ];
    rows.forEach((row, i) => this.#table.image.data?.set(row, 4 * i));
    this.#table.needsUpdate = true;
    for (const geometry of this.#geometries) geometry.instanceCount = from <= to && last > births[0][0] ? Math.ceil(last) - first : 0;
  }

  /**
   * Returns where it has been, so that it leaves its particles behind when it moves.
   * @param {number} seconds
   * @param {number} longest
   * @returns {Pose[]}
   */
  #notePose(seconds, longest) {
    this.updateWorldMatrix(true, false);
    const pose = { seconds, matrix: this.matrixWorld.clone() }, poses = this.#poses;
    if (!poses.length || seconds - poses[poses.length - 1].seconds > longest / (MOST_POSES - 2)) poses.push(pose);
    if (poses.length === MOST_POSES) poses.shift();
    return poses.every(({ matrix }) => matrix.equals(pose.matrix)) ? [pose] : [...poses, pose];
  }
}

