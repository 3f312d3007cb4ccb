# Ground that meets water at height 0: pebbles below, a dark wet band, and turf above.
# One repeat suits about 2 m, so set uv_scale to half the ground's size.
materials:
  shore:
    albedo: builtin:pebbles
    normal: builtin:pebbles_normal
    specular: 0
    effects:
      - layer: { color: [0.15, 0.145, 0.135], mode: detail, mask: height, from: 0.12, to: 0.03 }
      - layer: { map: "builtin:ground", scale: 0.37, mask: height, from: 0.05, to: 0.3, ragged: 0.7 }

preview:
  - { shape: terrain, size: [24, 24], segments: 96, height: 1, basin: { radius: 4, depth: 1 }, material: { from: shore, uv_scale: 12, shadows: false } }
  - { shape: plane, size: [12, 12], material: { preset: lake } }
background: sky
camera: { position: [0, 3, 7], look_at: [0, 0, 0] }
