# The demo's ground, plants and water. `make` exports it as one Godot scene.
wind: { direction: [1, 0, -0.3], speed: 3 }
materials:
  water:
    effects:
      - waves: { height: 0.2, wavelength: 6, steepness: 0.35 }
      - ripples: { steady_wind: false, channels: [], radius: 1.3, strength: 1.3 }
      - water: { color: [0.008, 0.055, 0.06], clarity: 2, chop: 0.7, scale: 0.8, foam: 0.35, shore: 0.08 }
  land: { preset: shore, uv_scale: 45, shadows: false }
  grass: { preset: grass }
  reeds: { preset: reeds, sway: { stiffness: 1.5 } }
  stone: { preset: stone }
  tree: { preset: tree }
objects:
  - { name: land, shape: terrain, size: [90, 90], segments: 130, height: 6, hill_size: 34, basin: { radius: 10, depth: 1.6 }, material: land }
  - { shape: plane, size: [34, 34], segments: 96, material: water }
  - shape: tuft
    material: grass
    position: [0, 0, 11]
    scatter: { on: land, count: 3400, area: [26, 16], height: [0.2, 9], scale: [0.4, 0.9], color_variation: 0.5, clumping: 0.5 }
  - shape: reed
    material: reeds
    scatter: { on: land, count: 220, height: [-0.35, 0.03], scale: [0.55, 1], tilt: [0, 6], color_variation: 0.4, clumping: 0.95, patch_size: 3 }
  - shape: rock
    segments: 4
    material: stone
    scatter: { on: land, count: 60, height: [-0.35, 0.15], scale: [0.25, 1.2], tilt: [0, 30], clumping: 0.8, patch_size: 3, seed: 4 }
  - shape: tree
    material: tree
    position: [0, 0, -14]
    scatter: { on: land, count: 46, area: [70, 34], height: [0.5, 9], scale: [0.7, 1.3], color_variation: 0.5, clumping: 0.4 }
