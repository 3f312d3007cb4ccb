# Clear glass with a faint green edge, for solid things. For a pane, set `crystal: {thickness: 0.02}`.
materials:
  glass:
    specular: 2
    effects:
      - crystal: { tint: [0.86, 0.96, 0.93], transmission: 0.99, thickness: 0.7, scatter: 0.25, roughness: 0.06 }
  wall: { albedo: builtin:bricks, normal: builtin:bricks_normal, uv_scale: [4, 1] }
preview:
  - { shape: sphere, radius: 0.6, position: [-0.75, 0.6, 0], material: glass }
  - { shape: torus, radius: 0.42, width: 0.3, position: [0.75, 0.6, 0], rotation: [80, -25, 0], material: glass }
  - { shape: box, size: [6, 1.5, 0.3], position: [0, 0.75, -1.6], material: wall }
  - { shape: plane, size: [60, 60], material: { albedo: "#c8c0b4", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: 30 } }
background: sky
default_rig: true
sun: { shadow_size: 1024 }
camera: { position: [0.3, 1.1, 3.2], look_at: [0, 0.65, 0], fov: 40 }
