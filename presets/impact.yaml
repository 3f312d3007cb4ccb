# A blow that lands: a pinch of light, a spiked flash, a ring, and sparks, chips and dust thrown every way.
# It plays once, and is about 1.6 m across.
materials:
  impact: { effects: [{ flare: { points: 10, width: 0.24, heat: 0.62, ragged: 0.8 } }] }
  burst: { effects: [{ flare: { points: 9, width: 0.5, heat: 0, ragged: 0.7, halo: 0.15 } }] }
  glint: { effects: [{ flare: { points: 4, width: 0.13, heat: 0.6, ragged: 0 } }] }
  ring: { effects: [{ flare: { shape: ring, points: 32, width: 0.13, heat: 0.3, ragged: 0.9 } }] }
  spark: { billboard: upright, effects: [{ flare: { shape: spark, heat: 0.4 } }] }
  dust: { effects: [{ billow: { burn: 0, shadow: 0.35, detail: 0.9, opacity: 0.28, softness: 0.25 } }] }
  chip: { albedo: builtin:shard, unlit: true }
  glow: { albedo: builtin:halo, unlit: true }
  ray: { albedo: builtin:streak, unlit: true, billboard: upright }
  wave: { albedo: builtin:ring, unlit: true }
x-still: &still { burst: 1, shape: point, velocity: 0, wind: 0, life_variation: 0, size_variation: 0 }
objects:
  - name: glow
    material: glow
    keep_order: true
    particles:
      { <<: *still, start: 0.04, life: 0.18, size: 1.8, color: [[3, 1.2, 0.2, 1], [2, 0.4, 0.03, 0]] }
  - name: rays
    shape: quad
    size: [0.3, 1]
    material: ray
    keep_order: true
    particles:
      { burst: 22, start: 0.04, life: 0.2, life_variation: 0.3, radius: 0.05, velocity: 0, outward: 7, speed_variation: 0.2, drag: 13, stretch: 0.001, wind: 0,
        size_variation: 0.3, size: [0.5, 0.85, 0.8], color: { 0.15: [2, 0.8, 0.12, 0.5], 1: [1.5, 0.25, 0.02, 0] } }
  - name: wave
    material: wave
    keep_order: true
    particles:
      { <<: *still, start: 0.05, life: 0.2, size: { 0: 0.6, 0.15: 1.25, 0.4: 1.65, 1: 1.95 }, color: { 0: [2, 1, 0.25, 0.6], 0.4: [1.5, 0.4, 0.05, 0.2], 1: [1, 0.15, 0.02, 0] } }
  - name: dust
    material: dust
    keep_order: true
    particles:
      { burst: 14, start: 0.1, life: 0.35, life_variation: 0.25, radius: 0.16, velocity: 0, outward: 3.6, speed_variation: 0.25, drag: 9,
        gravity: [0, 1.6, 0], angle: 30, spin: 80, size_variation: 0.4,
        size: { 0: 0.1, 0.2: 0.26, 1: 0.44 }, color: { 0: "#ffa850", 0.25: "#f0a060d0", 0.5: "#b8a498a0", 1: "#a8a4a400" } }
  - name: chips
    material: chip
    keep_order: true
    particles:
      { burst: 9, start: 0.05, life: 0.41, radius: 0.05, velocity: [0, 1.2, 0], outward: 3, speed_variation: 0.3, drag: 3, gravity: [0, -7, 0], wind: 0,
        angle: 180, spin: 900, size_variation: 0.5, size: { 0.7: 0.075, 1: 0 }, color: { 0: [2, 1.1, 0.3], 0.3: "#887870" } }
  - name: embers
    material: spark
    keep_order: true
    particles:
      { burst: 26, seed: 2, start: 0.06, life: 0.38, life_variation: 0.28, radius: 0.05, velocity: 0, outward: 5, speed_variation: 0.6, drag: 9,
        gravity: [0, -2, 0], stretch: 0.02, size: [0.03, 0.018], color: { 0.3: [1, 0.6, 0.1, 1], 1: [1, 0.2, 0.02, 0.1] } }
  - name: ring
    material: ring
    keep_order: true
    particles:
      { <<: *still, start: 0.05, life: 0.2, size: { 0: 0.4, 0.15: 0.9, 0.4: 1.25, 1: 1.5 }, color: { 0.1: [1, 0.7, 0.2, 1], 1: [1, 0.35, 0.05, 0] } }
  - name: sparks
    material: spark
    keep_order: true
    particles:
      { burst: 28, start: 0.045, life: 0.35, life_variation: 0.4, radius: 0.05, velocity: 0, outward: 5, speed_variation: 0.35, drag: 6.5,
        gravity: [0, -3.5, 0], stretch: 0.11, size: [0.05, 0.034, 0.022], size_variation: 0.35,
        color: { 0: [1, 0.7, 0.15, 1], 0.55: [1, 0.42, 0.04, 0.9], 1: [1, 0.15, 0.01, 0.1] } }
  - name: burst
    material: burst
    keep_order: true
    particles:
      { <<: *still, start: 0.04, life: 0.15, angle: 180, size: { 0: 0.7, 0.25: 1.15, 1: 1.35 }, color: { 0.3: [1, 0.3, 0.03, 1], 1: [0.9, 0.12, 0.02, 0] } }
  - name: flash
    material: impact
    keep_order: true
    particles:
      { <<: *still, start: 0.04, life: 0.17, angle: 180, size: { 0: 1, 0.2: 1.6, 1: 1.85 }, color: { 0.3: [1, 0.72, 0.16, 1], 1: [1, 0.4, 0.04, 0] } }
  - name: pinch
    material: glint
    keep_order: true
    particles: { <<: *still, life: 0.05, angle: 20, size: [0.2, 0.9, 0.35], color: [1, 0.8, 0.3, 1] }
lights:
  - { color: "#ffc070", intensity: 4, radius: 3, flicker: { strength: 0, level: { 0: 0, 0.035: 0.1, 0.05: 1, 0.12: 0.3, 0.28: 0 } } }
preview:
  - { shape: plane, size: [60, 60], position: [0, -1, 0], material: { albedo: "#585048", albedo_map: builtin:stone, uv_scale: 40, specular: 0 } }
duration: 0.55
background: "#10141c"
ambient: "#586078"
camera: { position: [0, 0.5, 3], look_at: [0, 0, 0], fov: 36 }
