# Thick green water that creeps along under a skin of scum.
materials:
  sewer:
    effects:
      - flow: { speed: 0.03, cycle: 4 }
      - ripples: { steady_wind: false, ripple_wavelength: 1.4, speed: 0.6, channels: [] }
      - water: { color: [0.035, 0.06, 0.014], clarity: 0.4, chop: 1.2, speed: 0.5, scale: 0.7, foam: 0.6, shore: 0.2, froth: 0.6, foam_color: [0.2, 0.23, 0.09] }

x-bricks: &bricks { albedo: "#7c9a98", albedo_map: "builtin:bricks", normal: "builtin:bricks_normal", roughness: 0.55 }
preview:
  - { shape: ribbon, points: [[0, 0, -16], [0, 0, 8]], width: 3, material: sewer }
  - { shape: cylinder, radius: 2.2, height: 24, open: true, position: [0, 0.9, -4], rotation: [90, 0, 0], material: { <<: *bricks, uv_scale: [12, 22], double_sided: true } }
  - { shape: box, size: [1, 24, 1], rotation: [90, 0, 0], position: [-1.75, -0.3, -4], material: &ledge { albedo: "#686860", normal: "builtin:noise_normal", uv_scale: [1, 16] } }
  - { shape: box, size: [1, 24, 1], rotation: [90, 0, 0], position: [1.75, -0.3, -4], material: *ledge }
  - { shape: cylinder, radius: 0.3, height: 0.85, position: [0.6, -0.03, 0], rotation: [72, 40, 0], material: { albedo: "#7a4a2c", albedo_map: "builtin:noise", roughness: 0.5 } }
  - { shape: sphere, radius: 0.09, instances: [[-1.5, 2.1, 1], [1.5, 2.1, -4], [-1.5, 2.1, -9]], material: { emission: "#ffd9a0", emission_strength: 8 } }
  - { shape: quad, size: [5, 5], position: [0, 1, -15.9], material: { unlit: true, albedo: "#b8d8d0" } }
lights:
  - { position: [-1.2, 1.9, 1], color: "#ffe8c4", intensity: 1.6, radius: 6 }
  - { position: [1.2, 1.9, -4], color: "#ffe8c4", intensity: 1.6, radius: 6 }
  - { position: [-1.2, 1.9, -9], color: "#ffe8c4", intensity: 1.6, radius: 6 }
ambient: "#46544e"
tonemap: neutral
camera: { position: [-0.3, 1.3, 4.5], look_at: [0.1, 0.3, -1], fov: 55 }
