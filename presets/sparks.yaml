# A fountain of sparks that cool as they fall, with a welder's flashing light.
materials:
  sparks: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
objects:
  - name: sparks
    position: [0, 0.05, 0]
    particles:
      rate: 340
      life: 0.8
      life_variation: 0.4
      radius: 0.02
      velocity: [0, 3.8, 0]
      speed_variation: 0.45
      spread: 38
      gravity: [0, -7, 0]
      drag: 0.7
      wind: 0.2
      stretch: 0.07
      size: [0.03, 0.026, 0.018]
      size_variation: 0.4
      color: { 0: [16, 12, 6, 1], 0.3: [14, 5, 0.8, 1], 0.7: [9, 1.3, 0.08, 1], 1: [3, 0.15, 0, 0] }
    material: sparks
  - name: flash
    shape: quad
    size: [0.6, 0.6]
    position: [0, 0.1, 0]
    material:
      { from: sparks, billboard: true, albedo: [0.5, 0.25, 0.08], albedo_map: builtin:halo, soft: 0.1,
        effects: [{ glow: { intensity: 2, flicker: welder } }] }
lights:
  - { position: [0, 0.3, 0], color: "#ffc890", intensity: 1.2, radius: 3, flicker: { kind: welder, strength: 0.5 } }
preview:
  - { shape: plane, size: [14, 14], material: { albedo: "#606068", albedo_map: builtin:stone, uv_scale: 8, roughness: 0.5 } }
duration: 2
background: "#05070c"
ambient: "#303850"
camera: { position: [0, 1, 3.2], look_at: [0, 0.6, 0], fov: 40 }
