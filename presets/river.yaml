# Running water, for the shape `ribbon` or any mesh with a flow map. It suits a repeat of about 4 m.
materials:
  river:
    effects:
      - flow: { speed: 0.3, cycle: 1.2, patches: 0.4 }
      - ripples: { steady_wind: false }
      - water: { space: uv, color: [0.014, 0.055, 0.045], clarity: 1.8, chop: 3, scale: 0.5, foam: 0.35, shore: 0.2, froth: 0.35 }

preview:
  - shape: ribbon
    points: [[0, 0, -45], [0.6, 0, -20], [-0.8, 0, -8], [0.5, 0, 2], [0, 0, 30]]
    width: 9
    material: { from: river, uv_scale: 2 }
  - name: land
    shape: terrain
    size: [50, 8]
    scale: [1, 1, 14]
    segments: 160
    height: 2
    hill_size: 3
    basin: { radius: 2.6, depth: 0.9 }
    material: { preset: shore, uv_scale: [25, 56] }
  - shape: rock
    material: { preset: stone }
    scatter: { on: land, count: 120, height: [-0.6, 0.3], scale: [0.25, 1.4], tilt: [0, 30], clumping: 0.7, patch_size: 3 }
background: sky
sun: { direction: [-0.6, -0.7, 0.35], color: "#fff2dc", intensity: 1.5 }
tonemap: neutral
camera: { position: [1.5, 2.4, 8], look_at: [0, 0, 1], fov: 50 }
