# A sword's cut toward +X: a glint, an arc that sweeps down and frays, and sparks where it bites.
# It plays once, and is about 2 m across. Place it at the hand.
x-steel: &steel { core: [1.3, 1.5, 1.6] }
materials:
  slash: { billboard: upright, effects: [{ flare: { <<: *steel, shape: arc, sweep: 1, width: 0.28, ragged: 0.7, heat: 0.45 } }] }
  wake: { billboard: upright, effects: [{ flare: { <<: *steel, shape: arc, sweep: 1, width: 0.44, ragged: 1, heat: 0, halo: 0.15 } }] }
  edge: { billboard: upright, effects: [{ flare: { <<: *steel, shape: arc, sweep: 1, width: 0.045, ragged: 0.5, heat: 0.6 } }] }
  glint: { effects: [{ flare: { <<: *steel, points: 4, width: 0.14, heat: 0.55, ragged: 0, turn: 90 } }] }
  star: { effects: [{ flare: { <<: *steel, points: 8, width: 0.18, heat: 0.6, ragged: 0.9 } }] }
  spark: { billboard: upright, effects: [{ flare: { <<: *steel, shape: spark, heat: 0.4 } }] }
  glow: { albedo: builtin:halo, unlit: true }
  line: { albedo: builtin:streak, unlit: true, billboard: upright }
  mote: { albedo: builtin:star, unlit: true }
x-still: &still { burst: 1, shape: point, velocity: 0, wind: 0, life_variation: 0, size_variation: 0 }
x-cut: &cut { <<: *still, velocity: [0.25, -0.09, 0], spread: 0, speed_variation: 0, stretch: 0.001 }
objects:
  - name: glow
    position: [0.88, -0.22, 0]
    material: glow
    keep_order: true
    particles: { <<: *still, start: 0.14, life: 0.17, size: [1.4, 1.6, 1.6], color: { 0.15: [0.2, 0.9, 3, 1], 0.45: [0.1, 0.35, 2.5, 0.6], 1: [0.2, 0.1, 2, 0] } }
  - name: wake
    shape: quad
    size: [0.72, 1]
    material: wake
    keep_order: true
    particles: { <<: *cut, start: 0.11, life: 0.39, size: [1.95, 2.1, 2.15], color: { 0.2: [0.06, 0.16, 0.9, 1], 1: [0.16, 0.06, 0.7, 0] } }
  - name: blade
    shape: quad
    size: [0.72, 1]
    material: slash
    keep_order: true
    particles: { <<: *cut, start: 0.1, life: 0.38, size: [2, 2.15, 2.2], color: { 0.3: [0.15, 0.65, 1, 1], 1: [0.06, 0.3, 1, 0] } }
  - name: edge
    shape: quad
    size: [0.72, 1]
    material: edge
    keep_order: true
    particles: { <<: *cut, start: 0.11, life: 0.34, size: [2.15, 2.4, 2.5], color: { 0.35: [0.3, 0.75, 1, 1], 1: [0.1, 0.4, 1, 0] } }
  - name: glint
    position: [-0.1, 0.72, 0]
    material: glint
    keep_order: true
    particles: { <<: *still, life: 0.13, size: { 0: 0, 0.45: 0.75, 1: 0 }, color: [0.2, 0.6, 1, 1] }
  - name: cut
    shape: quad
    size: [0.07, 1]
    position: [0.92, -0.25, 0.02]
    material: line
    keep_order: true
    particles:
      { <<: *cut, start: 0.145, life: 0.16, velocity: [-0.25, -0.7, 0], size: { 0: 1, 0.2: 1.9, 1: 2.2 }, color: { 0.2: [3, 5, 7, 1], 0.5: [0.6, 2, 5, 0.8], 1: [0.1, 0.4, 3, 0] } }
  - name: bite
    position: [0.92, -0.25, 0.02]
    material: star
    keep_order: true
    particles: { <<: *still, start: 0.145, life: 0.13, angle: 180, size: [1, 1.45, 1.55], color: { 0.3: [0.2, 0.6, 1, 1], 1: [0.1, 0.4, 1, 0] } }
  - name: sparks
    position: [0.9, -0.25, 0]
    material: spark
    keep_order: true
    particles:
      { burst: 30, start: 0.15, life: 0.3, life_variation: 0.33, radius: 0.15, velocity: [2.6, -3.2, 0], spread: 75, speed_variation: 0.5, drag: 6.5,
        stretch: 0.1, size: [0.04, 0.02], size_variation: 0.35, color: { 0.4: [0.3, 0.75, 1, 1], 1: [0.1, 0.3, 1, 0.1] } }
  # Motes are shed along the arc, each group as the blade passes it.
  - { name: motes_high, position: [0.62, 0.45, 0], material: mote, keep_order: true, particles: &motes
      { burst: 14, start: 0.135, life: 0.3, life_variation: 0.25, radius: 0.3, velocity: [1.8, -1.5, 0], spread: 35, speed_variation: 0.9, drag: 5, wind: 0,
        size_variation: 0.5, size: [0.11, 0.07], color: { 0.3: [1, 3, 5, 1], 1: [0.3, 0.5, 4, 0] } } }
  - { name: motes_low, position: [0.45, -0.8, 0], material: mote, keep_order: true,
      particles: { <<: *motes, burst: 24, seed: 2, start: 0.17, velocity: [-3, -0.2, 0] } }
lights:
  - { position: [0.7, 0, 0], color: "#80c0ff", intensity: 3.5, radius: 3.5, flicker: { strength: 0, level: { 0: 0, 0.1: 0.08, 0.16: 1, 0.26: 0.3, 0.45: 0 } } }
preview:
  - { shape: plane, size: [60, 60], position: [0, -1.2, 0], material: { albedo: "#585048", albedo_map: builtin:stone, uv_scale: 30, specular: 0 } }
duration: 0.55
background: "#10141c"
ambient: "#586078"
camera: { position: [0.3, 0.4, 3.6], look_at: [0.3, -0.1, 0], fov: 36 }
