# A figure wades into a pond. Its steps ring the water, reeds part, and a gust crosses grass and water.
duration: 12
tonemap: neutral
background: sky
environment_intensity: 1.1
sun: { direction: [-0.7, -0.72, 0.3], color: "#fff2dc", intensity: 1.6, shadow_distance: 30 }
camera: { position: [-0.4, 2, 6.4], look_at: [-1.1, 0.35, 1], fov: 48 }
wind:
  direction: [1, 0, -0.3]
  speed: 1
  gusts: [{ position: [-4, 0, -1], start: 7.5, duration: 4.5, radius: 10, strength: 1.5 }]
player:
  path: &walk [[0, -4.8, 0, 1.3], [3, -3, -0.4, 1.3], [7, -0.9, -0.7, 1.3], [12, 1.6, -0.66, 1.8]]
  stride: 0.45
materials:
  pond: { preset: lake, water: { color: [0.012, 0.045, 0.04], clarity: 1.5, scale: 0.7, steps: 10 }, ripples: { radius: 1.3, strength: 1.1, ripple_wavelength: 1.2 } }
  coat: { albedo: "#d8502c", roughness: 0.7 }
  skin: { albedo: "#e8b890", roughness: 0.6 }
  straw: { albedo: "#e0c070" }
  waders: { albedo: "#38485c", roughness: 0.4 }
objects:
  - { shape: plane, size: [16, 16], material: pond }
  - name: land
    shape: terrain
    size: [56, 56]
    segments: 140
    height: 3
    hill_size: 24
    basin: { radius: 4.6, depth: 1 }
    material: { preset: shore, uv_scale: 28, shadows: false }
  - shape: tuft
    material: { preset: grass }
    scatter: { on: land, count: 3800, area: [20, 16], height: [0.1, 9], scale: [0.4, 0.9], color_variation: 0.5, clumping: 0.4 }
  - shape: reed
    material: { preset: reeds, sway: { parting: 1.4, stiffness: 1.2 } }
    position: [-3.4, 0, 0.3]
    scatter: { on: land, count: 36, area: [2.6, 3.2], height: [-0.5, 0.03], scale: [0.55, 0.95], tilt: [0, 6], color_variation: 0.4 }
  - shape: reed
    material: { preset: reeds }
    position: [2, 0, -3.5]
    scatter: { on: land, count: 50, area: [6, 4], height: [-0.3, 0.03], scale: [0.55, 1], tilt: [0, 6], clumping: 0.8, patch_size: 1.5 }
  - shape: rock
    segments: 6
    material: { preset: stone }
    scatter: { on: land, count: 36, height: [-0.35, 0.08], scale: [0.2, 0.9], tilt: [0, 30], clumping: 0.8, patch_size: 2, seed: 4 }
  - { preset: tree, instances: [[-5, 0.5, -8], { position: [3.5, 0.4, -10], rotation: [0, 90, 0], scale: 1.2 }] }

  # The figure.
  - { shape: cylinder, radius: 0.085, height: 0.85, path: *walk, instances: [[0, 0.42, -0.11], [0, 0.42, 0.11]], material: waders }
  - { shape: sphere, radius: 0.22, scale: [0.8, 1.7, 1], position: [0, 1.08, 0], path: *walk, material: coat }
  - { shape: sphere, radius: 0.065, path: *walk, material: coat,
      instances: [{ position: [0, 1.08, -0.26], rotation: [18, 0, 0], scale: [1, 4.4, 1] }, { position: [0, 1.08, 0.26], rotation: [-18, 0, 0], scale: [1, 4.4, 1] }] }
  - { shape: sphere, radius: 0.125, position: [0, 1.54, 0], path: *walk, material: skin }
  - { shape: cone, radius: 0.3, height: 0.16, position: [0, 1.69, 0], path: *walk, material: straw }
