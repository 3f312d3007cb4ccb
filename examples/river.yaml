# A stream winds between boulders and reeds. One list of points lays both the water and its bed.
duration: 6
tonemap: neutral
background: sky
environment_intensity: 1.1
sun: { direction: [-0.45, -0.6, 0.65], color: "#fff0d4", intensity: 1.6, shadow_distance: 35 }
camera: { position: [2, 2.1, 7.5], look_at: [-0.8, 0.2, 0], fov: 50 }
wind: { direction: [0.3, 0, 1], speed: 2 }
x-course: &course [[-12, 0, -34], [3, 0, -20], [4, 0, -11], [-2.5, 0, -4], [0, 0, 4], [5, 0, 16]]
objects:
  - { shape: ribbon, points: *course, width: 7.5, material: { preset: river, uv_scale: 2 } }
  - name: land
    shape: terrain
    size: [60, 60]
    segments: 150
    height: 4
    hill_size: 22
    points: *course
    width: 5
    basin: { depth: 0.8 }
    material: { preset: shore, uv_scale: 30, shadows: false }
  - shape: rock
    segments: 6
    material: { preset: stone }
    scatter: { on: land, count: 70, area: [20, 30], height: [-0.7, 0.1], scale: [0.3, 1.5], tilt: [0, 30], clumping: 0.7, patch_size: 3 }
  - shape: tuft
    material: { preset: grass }
    position: [0, 0, -2]
    scatter: { on: land, count: 3500, area: [22, 18], height: [0.12, 9], scale: [0.45, 1], color_variation: 0.5, clumping: 0.5 }
  - shape: reed
    material: { preset: reeds }
    scatter: { on: land, count: 50, area: [20, 20], height: [-0.1, 0.08], scale: [0.5, 0.9], clumping: 1, patch_size: 2, seed: 3 }
    position: [0, 0, -8]
  - shape: tree
    material: { preset: tree }
    position: [0, 0, -17]
    scatter: { on: land, count: 14, area: [44, 22], height: [0.5, 9], scale: [0.7, 1.2], color_variation: 0.5 }
