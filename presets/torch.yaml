# A torch, 0.7 m long, with its flickering light. Its foot is at the origin.
materials:
  torch:
    effects:
      - fire: { time_scale: 2.5, texture_scale: [3.2, 2.2], edge_softness: 0.06 }
  wood: { albedo: "#8a6240", albedo_map: builtin:stone, uv_scale: [3, 0.5] }
  iron: { albedo: "#77726e", metallic: 0.3, roughness: 0.5 }
  pitch:
    albedo: builtin:lava
    effects: [{ glow: { map: builtin:lava_glow, flicker: candle } }]
objects:
  - { shape: cylinder, radius: 0.02, height: 0.6, segments: 10, position: [0, 0.3, 0], material: wood }
  - { shape: cone, radius: 0.055, height: 0.16, segments: 12, position: [0, 0.52, 0], rotation: [180, 0, 0], material: iron }
  - { shape: torus, radius: 0.054, width: 0.012, segments: 16, rings: 6, position: [0, 0.6, 0], material: iron }
  - { shape: sphere, radius: 0.048, segments: 12, rings: 8, scale: [1, 1.3, 1], position: [0, 0.63, 0], material: pitch }
  - name: flames
    position: [0, 0.66, 0]
    material: torch
    keep_order: true
    particles: &flames
      radius: 0.03
      rate: 45
      life: 0.55
      velocity: [0, 0.3, 0]
      gravity: [0, 1.8, 0]
      spread: 8
      wind: 0.2
      size: { 0: 0.2, 0.25: 0.26, 1: 0.17 }
      color: { 0: [0.6, 0.12, 0.004, 0.5], 0.12: [0.6, 0.1, 0.004, 0.8], 0.5: [0.52, 0.06, 0.003, 0.6], 1: [0.36, 0.015, 0.002, 0.12] }
  - name: heart
    position: [0, 0.66, 0]
    material: torch
    keep_order: true
    particles:
      <<: *flames
      life: 0.42
      radius: 0.015
      size: { 0: 0.15, 0.3: 0.19, 1: 0.13 }
      color: { 0: [0.9, 0.55, 0.2, 0.4], 0.2: [0.9, 0.46, 0.1, 0.66], 0.6: [0.85, 0.3, 0.015, 0.44], 1: [0.8, 0.18, 0.006, 0.1] }
  - name: sparks
    position: [0, 0.72, 0]
    particles:
      { rate: 6, life: 0.9, life_variation: 0.3, radius: 0.05, velocity: [0, 0.6, 0], spread: 20, wind: 0.6,
        turbulence: 0.05, turbulence_rate: 1, stretch: 0.03, size: [0.018, 0.012],
        color: [[12, 6, 1.2, 1], [10, 2.4, 0.2, 1], [4, 0.3, 0, 0]] }
    material: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
lights:
  - { position: [0, 0.8, 0], color: "#ffbe88", intensity: 1.3, radius: 3, flicker: { kind: candle } }
preview:
  - { shape: quad, size: [6, 6], position: [0, 0.6, -0.4], material: { albedo: "#8c8c94", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 4 } }
duration: 2
background: "#05070c"
ambient: "#50546a"
camera: { position: [0.7, 0.75, 1.7], look_at: [0, 0.62, 0], fov: 42 }
