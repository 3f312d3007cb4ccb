# A brick cottage, 4 m by 5, with lit windows. Its door faces +Z, and its footing reaches 1 m down.
materials:
  cottage: { albedo: builtin:bricks, normal: builtin:bricks_normal, uv_scale: [3, 1.75], specular: 0.3 }
  gable: { from: cottage, uv_scale: [3.4, 1.8] }
  stack: { from: cottage, uv_scale: [0.5, 1] }
  footing: { albedo: "#a09a90", albedo_map: builtin:cobbles, normal: builtin:cobbles_normal, uv_scale: [3, 1] }
  slates:
    albedo: "#4c5666"
    normal: builtin:bricks_normal
    occlusion: builtin:bricks_height
    uv_scale: [4, 1]
    roughness: 0.6
  timber: { albedo: "#a08468", albedo_map: builtin:bark, specular: 0.2 }
  pane: { albedo: [2.2, 0.72, 0.16], albedo_map: { file: builtin:halo, scale: 0.25, offset: 0.375 }, unlit: true }
x-windows: &windows
  - [0.95, 1.55, 2.5]
  - { position: [0, 3.4, 2.5], scale: 0.75 }
  - { position: [2, 1.55, 1.2], rotation: [0, 90, 0] }
  - { position: [2, 1.55, -1.2], rotation: [0, 90, 0] }
  - { position: [-2, 1.55, 1.2], rotation: [0, 90, 0] }
  - { position: [-2, 1.55, -1.2], rotation: [0, 90, 0] }
objects:
  - { shape: box, size: [4, 2.3, 5], position: [0, 1.45, 0], material: cottage }
  - { shape: box, size: [4.2, 1.4, 5.2], position: [0, -0.3, 0], material: footing }
  - { shape: cylinder, segments: 3, radius: 1, height: 5, scale: [2.309, 1, 1.333], rotation: [90, 0, 0], position: [0, 3.267, 0], material: gable }
  - { shape: box, size: [0.65, 2, 0.65], position: [0.8, 4.4, -1.2], material: stack }
  - { shape: box, size: [0.8, 0.12, 0.8], position: [0.8, 5.4, -1.2], material: footing }
  - shape: box
    size: [5.7, 0.12, 3.4]
    material: slates
    instances: [{ position: [1.18, 3.52, 0], rotation: [45, 90, 0] }, { position: [-1.18, 3.52, 0], rotation: [45, -90, 0] }]
  - shape: box
    material: timber
    instances:
      - { position: [-0.8, 1.25, 2.5], scale: [0.95, 1.9, 0.14] } # the door
      - { position: [-0.8, 2.3, 2.75], rotation: [25, 0, 0], scale: [1.4, 0.08, 0.7] }
      - { position: [0, 2.62, 0], scale: [4.1, 0.18, 5.1] }
      - { position: [0, 4.72, 0], scale: [0.2, 0.16, 5.8] }
      - { position: [1.16, 3.42, 2.82], rotation: [0, 0, -45], scale: [3.4, 0.2, 0.1] }
      - { position: [-1.16, 3.42, 2.82], rotation: [0, 0, 45], scale: [3.4, 0.2, 0.1] }
  - { shape: box, size: [0.9, 1.05, 0.08], material: timber, instances: *windows }
  - { shape: box, size: [0.7, 0.85, 0.1], material: pane, instances: *windows }
  - { shape: box, size: [0.06, 0.9, 0.14], material: timber, instances: *windows }
  - { shape: box, size: [0.75, 0.06, 0.14], material: timber, instances: *windows }
lights:
  - { position: [0.4, 1.5, 3.5], color: "#ffb060", intensity: 1.4, radius: 3.6 }

preview:
  - { shape: plane, size: [200, 200], material: { albedo: "builtin:ground", uv_scale: 50, specular: 0 } }
background: sky
camera: { position: [7, 2.4, 9], look_at: [0, 2.3, 0] }
