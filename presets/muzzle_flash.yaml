# A gun's flash along +X: a jet of flame with side vents, sparks, and a puff of smoke.
# It plays once, and its flame is about 0.7 m long. Place it at the muzzle.
materials:
  muzzle_flash: { billboard: upright, effects: [{ flare: { shape: tongue, width: 0.24, ragged: 0.9, heat: 0.5, halo: 0.5 } }] }
  vent: { billboard: upright, effects: [{ flare: { shape: tongue, width: 0.15, heat: 0.4 } }] }
  star: { effects: [{ flare: { points: 7, width: 0.3, heat: 0.85 } }] }
  spark: { billboard: upright, effects: [{ flare: { shape: spark, heat: 0.4 } }] }
  smoke: { effects: [{ billow: { burn: 0.14, shadow: 0.35, detail: 0.9, opacity: 0.2, softness: 0.3 } }] }
  glow: { albedo: builtin:halo, unlit: true }
  wave: { billboard: upright, effects: [{ flare: { shape: ring, points: 24, width: 0.14, heat: 0.3, ragged: 0.9 } }] }
x-still: &still { burst: 1, shape: point, velocity: 0, wind: 0, life_variation: 0, size_variation: 0 }
objects:
  - name: glow
    position: [0.27, 0, 0]
    material: glow
    keep_order: true
    particles: { <<: *still, start: 0.008, life: 0.09, size: [0.75, 0.9, 0.9], color: { 0.15: [3, 1.4, 0.3, 0.8], 0.45: [3, 0.8, 0.1, 0.5], 1: [2, 0.3, 0.02, 0] } }
  - name: smoke
    material: smoke
    keep_order: true
    particles:
      { burst: 16, start: 0.04, life: 0.34, life_variation: 0.2, radius: 0.03, velocity: [3.9, 0, 0], spread: 9, speed_variation: 0.85,
        drag: 10, gravity: [0, 2.6, 0], angle: 30, spin: 90, size_variation: 0.35,
        size: { 0: 0.06, 0.2: 0.15, 1: 0.3 }, color: { 0.1: "#d8b898", 0.35: "#b8b4b4d0", 1: "#b0b0b400" } }
  - name: sparks
    material: spark
    keep_order: true
    particles:
      { burst: 16, start: 0.03, life: 0.19, life_variation: 0.5, radius: 0.01, velocity: [6.5, 0, 0], spread: 24, speed_variation: 0.5,
        drag: 10, gravity: [0, -2, 0], stretch: 0.04, size: [0.018, 0.01], size_variation: 0.3,
        color: { 0.04: [1, 0.65, 0.12, 0], 0.12: [1, 0.65, 0.12, 1], 0.5: [1, 0.4, 0.04, 0.9], 1: [1, 0.15, 0.01, 0.1] } }
  - name: wave
    shape: quad
    size: [1, 0.36]
    material: wave
    keep_order: true
    particles:
      { <<: *still, start: 0.02, life: 0.13, velocity: [6, 0, 0], spread: 0, drag: 16, stretch: 0.001, size: { 0: 0.15, 0.3: 0.42, 1: 0.58 },
        color: { 0.2: [1, 0.6, 0.12, 1], 1: [1, 0.25, 0.02, 0] } }
  - name: vents
    rotation: [0, 0, -90]
    material: vent
    keep_order: true
    particles:
      { burst: 6, start: 0.012, life: 0.07, life_variation: 0.15, shape: ring, radius: 0.01, velocity: [0, 0.3, 0], spread: 0, outward: 0.6,
        speed_variation: 0, stretch: 0.001, wind: 0, size: { 0: 0.45, 0.3: 0.75, 1: 0.85 },
        color: { 0.4: [1, 0.5, 0.07, 1], 1: [1, 0.25, 0.02, 0] } }
  - name: flame
    material: muzzle_flash
    keep_order: true
    particles:
      { <<: *still, start: 0.006, life: 0.1, velocity: [0.6, 0, 0], spread: 3, stretch: 0.001, size_variation: 0.15,
        size: { 0: 0.7, 0.25: 1.3, 1: 1.5 }, color: { 0.35: [1, 0.55, 0.08, 1], 1: [1, 0.22, 0.02, 0] } }
  - name: flash
    material: star
    keep_order: true
    particles: { <<: *still, life: 0.04, angle: 180, size: { 0: 0.2, 0.4: 0.38, 1: 0.1 }, color: [1, 0.7, 0.2, 1] }
lights:
  - { position: [0.25, 0, 0], color: "#ffb868", intensity: 5, radius: 3, flicker: { strength: 0, level: { 0: 0, 0.015: 1, 0.05: 0.5, 0.12: 0 } } }
preview:
  - { shape: cylinder, radius: 0.022, height: 0.6, position: [-0.32, 0, 0], rotation: [0, 0, 90], material: &steel { albedo: "#585c64", roughness: 0.4 } }
  - { shape: cylinder, radius: 0.034, height: 0.1, position: [-0.06, 0, 0], rotation: [0, 0, 90], material: *steel }
  - { shape: plane, size: [60, 60], position: [0, -0.7, 0], material: { albedo: "#484440", albedo_map: builtin:stone, uv_scale: 40, specular: 0 } }
duration: 0.45
background: "#10141c"
ambient: "#586078"
camera: { position: [0.45, 0.2, 1.35], look_at: [0.26, 0.03, 0], fov: 36 }
