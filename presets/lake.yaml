# Still, clear water. Gusts and footsteps ring it, and its small waves grow with the wind.
materials:
  lake:
    effects:
      - ripples: { steady_wind: false, channels: [] }
      - water: { chop: 0.7, foam: 0.35, shore: 0.08 }

preview:
  - { shape: plane, size: [60, 60], material: lake }
  - name: land
    shape: terrain
    size: [110, 110]
    segments: 120
    height: 9
    hill_size: 40
    basin: { radius: 14, depth: 3.5 }
    material: { preset: shore, uv_scale: 55, shadows: false }
  - shape: rock
    segments: 4
    material: { preset: stone }
    scatter: { on: land, count: 70, height: [-0.6, 0.2], scale: [0.3, 1.8], tilt: [0, 30], clumping: 0.8, patch_size: 6 }
  - shape: tree
    material: { preset: tree }
    scatter: { on: land, count: 30, area: [60, 60], height: [0.7, 9], scale: [0.6, 1.2], color_variation: 0.5 }
background: sky
sun: { direction: [-0.75, -0.6, 0.25], color: "#fff2dc", intensity: 1.5 }
tonemap: neutral
camera: { position: [0, 1.9, 13], look_at: [0, 0, 3], fov: 55 }
wind: { direction: [1, 0, 0.3], speed: 1.5 }
