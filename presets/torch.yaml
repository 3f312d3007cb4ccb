# A torch, 0.7 m long, with its flickering light. Its foot is at the origin.
materials:
  torch:
    effects:
      - fire: { time_scale: 2.5, texture_scale: [3.6, 1.8], emission: 1.15, edge_softness: 0.08, core: [0.1, 0.3, 0.08], core_depth: 0.22 }
  wood: { albedo: "#8a6240", albedo_map: builtin:stone, uv_scale: [3, 0.5] }
  iron: { albedo: "#45403c", metallic: 0.5, roughness: 0.5 }
  pitch:
    albedo: builtin:lava
    effects: [{ glow: { map: builtin:lava_glow, flicker: candle } }]
objects:
  - { shape: cylinder, radius: 0.02, height: 0.6, segments: 10, position: [0, 0.3, 0], material: wood }
  - { shape: cone, radius: 0.055, height: 0.16, segments: 12, position: [0, 0.52, 0], rotation: [180, 0, 0], material: iron }
  - { shape: torus, radius: 0.054, width: 0.012, segments: 16, rings: 6, position: [0, 0.6, 0], material: iron }
  - { shape: sphere, radius: 0.048, segments: 12, rings: 8, scale: [1, 1.3, 1], position: [0, 0.63, 0], material: pitch }
  - name: flames
    position: [0, 0.67, 0]
    particles:
      radius: 0.035
      rate: 50
      life: 0.55
      velocity: [0, 0.3, 0]
      gravity: [0, 1.4, 0]
      spread: 8
      wind: 0.2
      size: { 0: 0.2, 0.25: 0.27, 1: 0.16 }
      color: { 0: [0.9, 0.4, 0.03, 0.5], 0.12: [0.9, 0.34, 0.02, 0.95], 0.45: [0.9, 0.15, 0.008, 0.72], 1: [0.55, 0.025, 0.004, 0.2] }
    material: torch
  - name: sparks
    position: [0, 0.72, 0]
    particles:
      { rate: 6, life: 0.9, life_variation: 0.3, radius: 0.05, velocity: [0, 0.6, 0], spread: 20, wind: 0.6,
        turbulence: 0.05, turbulence_rate: 1, stretch: 0.03, size: [0.028, 0.016],
        color: [[12, 6, 1.2, 1], [10, 2.4, 0.2, 1], [4, 0.3, 0, 0]] }
    material: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
lights:
  - { position: [0, 0.8, 0], color: "#ffb070", intensity: 2, radius: 4, flicker: { kind: candle } }
preview:
  - { shape: quad, size: [6, 6], position: [0, 0.6, -0.4], material: { albedo: builtin:bricks, normal: builtin:bricks_normal, uv_scale: 6 } }
duration: 2
background: "#05070c"
ambient: "#404458"
camera: { position: [0.7, 0.75, 1.7], look_at: [0, 0.62, 0], fov: 42 }
