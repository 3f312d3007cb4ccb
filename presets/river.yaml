# Running water, for the shape `ribbon`, or any mesh with a flow map. It suits a repeat of about 4 m.
materials:
  river:
    effects:
      - flow: { speed: 0.3, cycle: 1.2, patches: 0.9 }
      - ripples: { steady_wind: false, channels: [] }
      - water: { space: uv, color: [0.014, 0.055, 0.045], clarity: 1.8, chop: 2.6, scale: 0.5, foam: 0.35, shore: 0.2, froth: 0.35 }

x-course: &course [[-12, 0, -34], [3, 0, -20], [4, 0, -11], [-2.5, 0, -4], [0, 0, 4], [5, 0, 16]]
preview:
  - { shape: ribbon, points: *course, width: 8, material: { from: river, uv_scale: 2 } }
  - name: land
    shape: terrain
    size: [60, 60]
    segments: 150
    height: 3
    hill_size: 20
    points: *course
    width: 5.5
    basin: { depth: 0.9 }
    material: { preset: shore, uv_scale: 30, shadows: false }
  - shape: rock
    segments: 5
    material: { preset: stone }
    scatter: { on: land, count: 120, height: [-0.7, 0.2], scale: [0.25, 1.5], tilt: [0, 30], clumping: 0.7, patch_size: 3 }
background: sky
sun: { direction: [-0.6, -0.7, 0.35], color: "#fff2dc", intensity: 1.5, shadow_distance: 30 }
tonemap: neutral
camera: { position: [1.5, 2.8, 8], look_at: [-0.5, 0, 0], fov: 50 }
