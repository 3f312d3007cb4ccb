// One object that gives the clock, wind, gusts, the player and fog to every limn material in its scene.
import * as THREE from 'three';

const GUSTS = 8, KEPT_FROM_FEET = 2;
const FOOTSTEP = { duration: 2, radius: 1.5, strength: 0.5 };
const LEAP = 3; // strides in one frame, beyond which the player did not walk
const KEY = Symbol.for('limn.weather'); // which copies of this file in other folders share

/**
 * @typedef {Record<string, THREE.IUniform>} Uniforms
 * @typedef {{ direction: THREE.Vector3, speed: number }} Wind
 * @typedef {{ position: THREE.Vector3, start: number, duration: number, radius: number, strength: number }} Gust
 * @typedef {{ color?: THREE.ColorRepresentation, start?: number, end?: number, density?: number }} Fog
 * @typedef {THREE.Vector3Like | number[]} Point
 */

/**
 * @param {Point} point
 * @param {string} name For the error.
 */
export function toVector(point, name) {
  const vector = Array.isArray(point) ? new THREE.Vector3().fromArray(point) : new THREE.Vector3(point?.x ?? NaN, point?.y ?? NaN, point?.z ?? NaN);
  if (!Number.isFinite(vector.lengthSq())) throw new TypeError(`limn: ${name} must be a Vector3 or three numbers, not ${JSON.stringify(point)}`);
  return vector;
}

/** @param {THREE.Object3D} object */
function rootOf(object) {
  while (object.parent) object = object.parent;
  return /** @type {THREE.Object3D & { [KEY]?: Weather }} */ (object);
}

/**
 * The weather of the scene that an object is in.
 * @param {THREE.Object3D} object
 */
export function weatherOf(object) {
  const root = rootOf(object), weather = root[KEY];
  return weather && rootOf(weather) === root ? weather : undefined;
}

export const pageSeconds = () => performance.now() / 1000;

/** Add one to the scene. It needs no call in each frame. */
export class Weather extends THREE.Object3D {
  /** @type {number | undefined} The game's own clock, in seconds. Unset, the page's is used. */
  time;
  /** @type {{ direction: Point, speed: number }} The way it blows, and metres a second. */
  wind = { direction: new THREE.Vector3(1, 0, 0), speed: 2 };
  /** The seconds over which a new wind takes over. */
  changeSeconds = 1.5;
  /** @type {THREE.Object3D | Point | null} Where the player's feet are. */
  player = null;
  /** The metres between the player's footsteps, which are small gusts; 0 for none. */
  stride = 0.8;
  /** @type {Fog | null} It becomes the scene's fog, and sets the values of each `fog` effect. */
  fog = null;

  /** @type {Wind} The wind that is taking over. */
  blowing = { direction: new THREE.Vector3(1, 0, 0), speed: 0 };
  /** @type {Wind} The one that is dying away. */
  old = this.blowing;
  oldShare = 0;
  /** The air's velocity now, and how far it has gone. */
  air = new THREE.Vector3();
  drift = new THREE.Vector3();
  /** @type {Gust[]} */
  gusts = [];

  /** @type {number | undefined} */
  #seconds;
  #feet = new THREE.Vector4();
  #walked = 0;
  #sceneFog = new THREE.Fog(0);

  /** @param {Partial<Pick<Weather, 'time' | 'changeSeconds' | 'player' | 'stride' | 'fog'>> & { wind?: Partial<Weather['wind']> }} [values] */
  constructor({ wind, ...values } = {}) {
    super();
    const unknown = Object.keys(values).find((key) => !['time', 'changeSeconds', 'player', 'stride', 'fog'].includes(key));
    if (unknown) throw new TypeError(`limn: Weather has no '${unknown}'; it has wind, changeSeconds, player, stride, fog and time`);
    Object.assign(this, values);
    this.wind = { speed: wind?.speed ?? this.wind.speed, direction: toVector(wind?.direction ?? this.wind.direction, "the wind's direction") };
    this.addEventListener('added', () => (rootOf(this)[KEY] = this));
  }

  get seconds() {
    return this.time ?? pageSeconds();
  }

  /**
   * Starts a gust, which bends plants, rings water and blows particles.
   * @param {Point} position
   * @param {{ duration?: number, radius?: number, strength?: number }} [shape] In seconds and metres.
   */
  gust(position, { duration = 4, radius = 3, strength = 1 } = {}) {
    if (!(duration > 0 && radius > 0 && Number.isFinite(strength))) throw new RangeError("limn: a gust's duration and radius must be above 0, and its strength a number");
    const gust = { position: toVector(position, "a gust's position"), start: this.seconds, duration, radius, strength };
    /** @param {Gust} each */
    const spent = (each) => (gust.start - each.start) / each.duration;
    if (this.gusts.length >= GUSTS) this.gusts.sort((a, b) => spent(a) - spent(b)).pop();
    this.gusts.push(gust);
  }

  /** @param {boolean} [force] */
  updateMatrixWorld(force) {
    super.updateMatrixWorld(force);
    const root = rootOf(this);
    root[KEY] = this;
    this.advance();
    this.#followPlayer();
    if (root instanceof THREE.Scene) this.#setFog(root);
  }

  /** Brings the wind and the gusts up to the clock, and returns its time. */
  advance() {
    const now = this.seconds, isFirst = this.#seconds === undefined, step = Math.max(now - (this.#seconds ?? now), 0);
    this.#seconds = now;
    this.gusts = this.gusts.filter(({ start, duration }) => now >= start && now < start + duration);
    // Turning a wind would sweep its waves across the world. The old wind's waves die as the new one's grow.
    this.oldShare = this.changeSeconds > 0 ? Math.max(this.oldShare - step / this.changeSeconds, 0) : 0;
    const { speed } = this.wind, direction = toVector(this.wind.direction, "the wind's direction").normalize();
    if (!Number.isFinite(speed)) throw new TypeError(`limn: the wind's speed must be a number, not ${speed}`);
    if (this.oldShare === 0 && (speed !== this.blowing.speed || !direction.equals(this.blowing.direction))) {
      this.old = this.blowing;
      this.blowing = { direction, speed };
      this.oldShare = isFirst || this.changeSeconds <= 0 ? 0 : 1;
    }
    this.drift.addScaledVector(this.air, step / 2);
    this.air.copy(this.blowing.direction).multiplyScalar(this.blowing.speed * (1 - this.oldShare));
    this.air.addScaledVector(this.old.direction, this.old.speed * this.oldShare);
    this.drift.addScaledVector(this.air, step / 2);
    return now;
  }

  #followPlayer() {
    const { player, stride } = this, last = this.#feet;
    if (!player) {
      last.w = 0;
      return;
    }
    const feet = player instanceof THREE.Object3D ? player.getWorldPosition(new THREE.Vector3()) : toVector(player, 'the player');
    const moved = last.w * Math.hypot(feet.x - last.x, feet.z - last.z);
    last.set(feet.x, feet.y, feet.z, 1);
    this.#walked += moved < LEAP * stride ? moved : 0;
    // A footstep waits for room, since cutting another short would show.
    if (stride <= 0 || this.#walked < stride || this.gusts.length >= GUSTS - KEPT_FROM_FEET) return;
    this.#walked = 0;
    this.gust(feet, FOOTSTEP);
  }

  /** @param {THREE.Scene} scene */
  #setFog(scene) {
    const { color = 0xaab4c0, start = 0, end } = this.fog ?? {};
    if (end !== undefined) scene.fog = Object.assign(this.#sceneFog, { near: start, far: end });
    else if (scene.fog === this.#sceneFog) scene.fog = null;
    this.#sceneFog.color.set(color);
  }

  /**
   * Fills those of a material's uniforms that are the weather's.
   * @param {Partial<Uniforms>} uniforms
   */
  feed(uniforms) {
    const { blowing, old, fog } = this, now = this.#seconds ?? this.advance();
    uniforms.limn_wind_direction?.value.copy(blowing.direction);
    uniforms.limn_old_wind?.value.set(old.direction.x, old.direction.y, old.direction.z, old.speed);
    uniforms.limn_player?.value.copy(this.#feet);
    if (uniforms.limn_wind_speed) uniforms.limn_wind_speed.value = blowing.speed;
    if (uniforms.limn_old_wind_share) uniforms.limn_old_wind_share.value = this.oldShare;
    for (let i = 0; uniforms.limn_gust0 && i < GUSTS; i++) {
      const gust = this.gusts[i], place = uniforms[`limn_gust${i}`]?.value;
      if (!gust) place.w = 1;
      else {
        place.set(gust.position.x, gust.position.y, gust.position.z, Math.max(now - gust.start, 0) / gust.duration);
        uniforms[`limn_gust${i}_shape`]?.value.set(gust.duration, gust.radius, gust.strength);
      }
    }
    if (fog?.color !== undefined) uniforms.fog_color?.value.fromArray(this.#sceneFog.color.toArray());
    for (const key of /** @type {const} */ (['start', 'end', 'density'])) {
      const uniform = uniforms[`fog_${key}`];
      if (uniform && fog?.[key] !== undefined) uniform.value = fog[key];
    }
  }
}
