# A standing ring of rune-cut stone, 2.8 m tall, round a turning vortex. It faces +Z.
# The material alone is the vortex, for a square quad.
materials:
  portal:
    albedo: [0.55, 0.1, 1.6]
    albedo_map: { file: builtin:vortex, wrap: clamp }
    unlit: true
    blend: alpha
    double_sided: true
    effects:
      - swirl: { twist: 0.1, speed: 0.25, channels: [albedo] }
      - swirl: { twist: 0.5, speed: 0.5, channels: [emission] }
      - distort: { kind: fractal, amplitude: 0.6 }
      - glow: { map: { file: builtin:vortex, wrap: clamp }, color: [0.12, 0.55, 1], intensity: 1.1 }
      - ember: { distance: 60, redshift: false }
  stone: { albedo: "#8c8c98", albedo_map: builtin:stone, normal: builtin:stone_normal, roughness: 0.85 }
  carved:
    from: stone
    uv_scale: [4, 1]
    effects:
      - glow: { map: { file: builtin:runes, scale: [1, 4], offset: [0, 0.5] }, color: [0.15, 0.7, 1], intensity: 2, flicker: campfire }
objects:
  - { shape: quad, size: [2.3, 2.3], position: [0, 1.45, 0], material: portal }
  - { shape: torus, radius: 1.2, width: 0.34, segments: 64, position: [0, 1.45, 0], rotation: [90, 0, 0], material: carved }
  - { shape: cylinder, radius: 1.3, height: 0.12, segments: 8, position: [0, 0.06, 0], material: stone }
  - { shape: cylinder, radius: 0.9, height: 0.12, segments: 8, position: [0, 0.18, 0], material: stone }
  - name: motes
    position: [0, 1.45, 0]
    rotation: [90, 0, 0]
    particles:
      { shape: ring, radius: 1.1, rate: 40, life: 1.8, velocity: [0, 0.15, 0], spread: 180, outward: -0.45,
        turbulence: 0.08, stretch: 0.1, size: [0.05, 0.03], color: [[1, 4, 8, 0], [2, 5, 9, 1], [5, 2, 9, 0]] }
    material: { albedo: builtin:halo, unlit: true, blend: add, billboard: upright }
lights:
  - { position: [0, 1.3, 0.9], color: "#9890ff", intensity: 1.8, radius: 4.5, flicker: { kind: campfire } }
preview:
  - { shape: plane, size: [40, 40], material: { albedo: "#707480", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 20, roughness: 0.55 } }
duration: 4
background: "#080a16"
ambient: "#404868"
fog: { density: 0.5, color: "#080a16" }
post: [bloom]
camera: { position: [1.6, 1.5, 4.6], look_at: [0, 1.35, 0] }
