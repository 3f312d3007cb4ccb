# Texture effects, alone and stacked. Above: the four distortions, and a slide.
# Below: a distorted sprite, a glow moving over still bricks, a distorted specular map, env_mix and crystal.
duration: 4
sky: { clouds: 0.55 }
camera: { position: [0, 0, 8.6], look_at: [0, 0, 0], fov: 35 }
materials:
  bricks: { albedo: builtin:bricks, normal: builtin:bricks_normal }
x-card: &card { shape: quad, size: [1.6, 1.6] }
x-ball: &ball { shape: sphere, radius: 0.8 }
objects:
  - { shape: quad, size: [12, 7], position: [0, 0, -1.2], material: { albedo: "#606470", albedo_map: builtin:cobbles, uv_scale: [4, 2.3] } }
  - { <<: *card, position: [-3.6, 1, 0], material: { from: bricks, effects: [{ distort: { kind: water } }] } }
  - { <<: *card, position: [-1.8, 1, 0], material: { from: bricks, effects: [{ distort: { kind: random } }] } }
  - { <<: *card, position: [0, 1, 0], material: { from: bricks, effects: [{ distort: { kind: arturo } }] } }
  - { <<: *card, position: [1.8, 1, 0], material: { from: bricks, effects: [{ distort: { kind: fractal } }] } }
  - { <<: *card, position: [3.6, 1, 0], material: { from: bricks, effects: [{ slide: { speed: [0.25, 0] } }] } }
  - <<: *card
    position: [-3.6, -1, 0]
    material: { albedo: builtin:flame_sheet, unlit: true, effects: [sprite, { distort: { kind: fractal, speed: 4 } }] }
  - <<: *ball
    position: [-1.8, -1, 0]
    material:
      from: bricks
      albedo: 0.3
      uv_scale: [2, 1]
      effects:
        - glow: { map: builtin:caustics, color: [0.1, 1, 0.7], intensity: 2 }
        - distort: { kind: arturo, amplitude: 2, channels: [emission] }
  - <<: *ball
    position: [0, -1, 0]
    material:
      albedo: "#301828"
      roughness: 0.3
      specular: 25
      specular_map: builtin:caustics
      uv_scale: [2, 1]
      effects: [{ distort: { kind: fractal, amplitude: 2, channels: [specular] } }]
  - { <<: *ball, position: [1.8, -1, 0], material: { albedo: "#c04080", effects: [env_mix] } }
  - { <<: *ball, position: [3.6, -1, 0], material: { effects: [crystal] } }
