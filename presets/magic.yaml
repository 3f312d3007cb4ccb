# A spell cast on the ground: a circle of runes opens and draws light in, then lets go a column of light, a cold flame and drifting stars.
# It plays once, and is about 2.4 m across.
x-light: &light { core: [1.4, 1.35, 1.6] }
materials:
  magic: { billboard: false, double_sided: true, effects: [{ flare: { <<: *light, shape: picture, picture: builtin:sigil, turn: 100, heat: 0.06, halo: 0.6 } }] }
  wave: { billboard: false, double_sided: true, effects: [{ flare: { <<: *light, shape: ring, points: 32, width: 0.11, heat: 0.35, halo: 0.6 } }] }
  pillar: { billboard: upright, effects: [{ flare: { <<: *light, shape: tongue, width: 0.11, ragged: 0.7, heat: 0.65, halo: 0.8 } }] }
  star: { effects: [{ flare: { <<: *light, points: 8, width: 0.14, heat: 0.7 } }] }
  twinkle: { effects: [{ flare: { <<: *light, points: 4, width: 0.26, heat: 0.65, ragged: 0 } }] }
  spark: { billboard: upright, effects: [{ flare: { <<: *light, shape: spark, heat: 0.4 } }] }
  glow: { albedo: builtin:halo, unlit: true }
  pool: { albedo: builtin:halo, unlit: true, blend: alpha, billboard: false, double_sided: true }
  shaft: { albedo: builtin:streak, unlit: true, billboard: upright }
  mote: { albedo: builtin:star, unlit: true }
x-still: &still { burst: 1, shape: point, velocity: 0, wind: 0, life_variation: 0, size_variation: 0 }
objects:
  - name: pool
    shape: plane
    position: [0, 0.02, 0]
    material: pool
    keep_order: true
    particles:
      { <<: *still, life: 1.85, size: { 0: 1.5, 0.12: 3, 0.35: 2.7, 0.39: 3.2 },
        color: { 0: [0.8, 0.2, 3, 0], 0.12: [0.8, 0.2, 3, 0.5], 0.35: [0.5, 1, 3, 0.8], 0.39: [1, 2.5, 5, 1], 0.6: [1, 0.3, 3, 0.7], 1: [1, 0.1, 2, 0] } }
  - name: circle
    shape: plane
    position: [0, 0.03, 0]
    material: magic
    keep_order: true
    particles:
      { <<: *still, life: 1.9, size: { 0: 0.8, 0.05: 1.7, 0.12: 2.15, 0.2: 2.2, 0.36: 2, 0.39: 2.4, 1: 2.5 },
        color: { 0: [0.3, 0.1, 1, 0.2], 0.1: [0.45, 0.2, 1, 0.86], 0.3: [0.3, 0.55, 1, 0.9], 0.36: [0.3, 0.7, 1, 1], 0.55: [0.5, 0.22, 1, 0.84], 0.9: [0.5, 0.08, 0.9, 0.3], 1: [0.5, 0.08, 0.9, 0] } }
  - name: wave
    shape: plane
    position: [0, 0.03, 0]
    material: wave
    keep_order: true
    particles:
      { <<: *still, start: 0.66, life: 0.45, size: { 0: 1, 0.15: 2.2, 0.4: 2.9, 1: 3.4 }, color: { 0.1: [0.3, 0.7, 1, 1], 1: [0.4, 0.15, 1, 0] } }
  - name: glow
    position: [0, 0.03, 0]
    material: glow
    keep_order: true
    particles:
      { <<: *still, start: 0.62, life: 0.7, velocity: [0, 6, 0], spread: 0, drag: 7, size: 3, color: { 0: [0.6, 1, 3, 0], 0.1: [0.6, 1, 3, 1], 1: [1, 0.2, 2, 0] } }
  # Light seeps from the circle's rim as it gathers, then stands up as a column.
  - name: seep
    shape: quad
    size: [0.3, 1]
    position: [0, 0.24, 0]
    material: shaft
    keep_order: true
    particles:
      { start: 0.08, duration: 0.42, rate: 190, life: 0.3, shape: ring, radius: 0.92, velocity: [0, 0.5, 0], spread: 0, stretch: 0.001, wind: 0,
        size_variation: 0.4, size: [0.45, 0.8], color: [[0.6, 0.2, 2, 0], [0.5, 0.25, 2, 0.5], [0.3, 0.6, 2, 0]] }
  - name: column
    shape: quad
    size: [0.13, 1]
    position: [0, 0.55, 0]
    material: shaft
    keep_order: true
    particles:
      { burst: 26, start: 0.66, duration: 0.4, rate: 70, life: 0.55, life_variation: 0.25, shape: ring, radius: 0.72, velocity: [0, 2.6, 0], spread: 0,
        speed_variation: 0.4, drag: 3, stretch: 0.001, wind: 0, size_variation: 0.25, size: { 0: 1.2, 0.25: 1.9, 1: 2.1 },
        color: { 0: [0.2, 0.8, 2, 0], 0.1: [0.12, 0.5, 2, 0.42], 0.45: [0.3, 0.1, 1.6, 0.3], 1: [0.5, 0.04, 1.1, 0] } }
  - name: rays
    position: [0, 0.03, 0]
    material: spark
    keep_order: true
    particles:
      { burst: 16, start: 0.66, duration: 0.3, rate: 50, life: 0.42, life_variation: 0.3, shape: disc, radius: 0.85, velocity: [0, 6, 0], spread: 0,
        speed_variation: 0.45, drag: 3, stretch: 0.11, size: 0.035, color: { 0.3: [0.3, 0.7, 1, 1], 1: [0.5, 0.15, 1, 0.1] } }
  - name: pillar
    position: [0, 0.03, 0]
    material: pillar
    keep_order: true
    particles:
      { <<: *still, start: 0.66, life: 0.7, velocity: [0, 0.1, 0], spread: 0, stretch: 0.001, size: { 0: 2, 0.1: 4.8, 1: 5.4 },
        color: { 0.4: [0.15, 0.6, 1, 1], 1: [0.3, 0.2, 1, 0] } }
  - name: halos
    shape: plane
    position: [0, 0.03, 0]
    material: wave
    keep_order: true
    particles:
      { <<: *still, burst: 3, start: 0.68, life: 0.6, velocity: [0, 6.5, 0], spread: 0, speed_variation: 0.55, drag: 4.5,
        size: { 0: 1, 0.25: 1.65, 1: 1.95 }, color: { 0.2: [0.3, 0.7, 1, 0.9], 1: [0.5, 0.15, 1, 0] } }
  - name: intake
    position: [0, 0.03, 0]
    material: spark
    keep_order: true
    particles:
      { start: 0.12, duration: 0.28, rate: 90, life: 0.3, life_variation: 0, shape: ring, radius: 1, velocity: [0, 4.2, 0], spread: 0, outward: -3.2,
        speed_variation: 0, gravity: [0, -14, 0], wind: 0, trail: 0.12, size: 0.06, color: { 0: [0.5, 0.2, 1, 0], 0.2: [0.3, 0.6, 1, 1] } }
  - name: motes
    position: [0, 0.1, 0]
    material: mote
    keep_order: true
    particles:
      { start: 0.66, duration: 0.5, rate: 110, life: 0.6, life_variation: 0.2, shape: disc, radius: 0.95, velocity: [0, 3.2, 0], speed_variation: 0.7, drag: 2.4,
        turbulence: 0.06, size_variation: 0.5, size: [0.2, 0.12], color: [[0.8, 2, 4, 0], [0.8, 2, 4, 1], [2, 0.8, 4, 0.8], [3, 0.4, 2, 0]] }
  - name: stars
    position: [0, 0.9, 0]
    material: twinkle
    keep_order: true
    particles:
      { burst: 16, start: 0.72, life: 0.95, life_variation: 0.24, radius: 0.5, velocity: [0, 1.6, 0], outward: 2, speed_variation: 0.6, drag: 3.5,
        turbulence: 0.07, turbulence_rate: 0.8, size_variation: 0.5, size: [0, 0.3, 0.12, 0.26, 0.1, 0.2, 0],
        color: [[0.3, 0.75, 1, 1], [1, 0.7, 0.25, 1], [1, 0.35, 0.7, 1]] }
  - name: orb
    position: [0, 0.65, 0]
    material: glow
    keep_order: true
    particles: { <<: *still, start: 0.25, life: 0.5, size: { 0: 0.3, 0.65: 1.7, 0.8: 1, 0.9: 3 }, color: { 0: [1, 1, 4, 0], 0.6: [1, 2, 5, 1], 0.9: [0.8, 2, 5, 0.8], 1: [0.5, 1, 4, 0] } }
  - name: flash
    position: [0, 0.65, 0]
    material: star
    keep_order: true
    particles:
      { <<: *still, start: 0.3, life: 0.52, angle: 180, spin: 160, size: { 0: 0, 0.55: 1.2, 0.66: 0.45, 0.74: 2.4, 1: 2.7 },
        color: { 0.78: [0.35, 0.7, 1, 1], 1: [0.4, 0.2, 1, 0] } }
lights:
  - { position: [0, 0.8, 0], color: "#9080ff", intensity: 6, radius: 4, flicker: { strength: 0, level: { 0: 0, 0.62: 0.25, 0.68: 1, 0.9: 0.45, 1.8: 0 } } }
preview:
  - { shape: plane, size: [60, 60], material: { albedo: "#504c50", albedo_map: builtin:stone, uv_scale: 30, specular: 0 } }
duration: 1.9
background: "#10141c"
ambient: "#485068"
camera: { position: [0, 3, 5.2], look_at: [0, 1.02, 0], fov: 36 }
