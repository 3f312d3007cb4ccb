# A still life in ink and watercolour: blots land on a scroll while the brush shades the stones.
duration: 14
background: "#c9dcd8"
ambient: "#8088a8"
sun: { direction: [0.9, -0.8, -0.45], color: "#fff2da", intensity: 0.95, shadows: true }
camera: { position: [0, 1.45, 5.2], look_at: [0, 0.9, 0], fov: 30 }
wind: { direction: [1, 0, 0.2], speed: 1.5 }
materials:
  stone: { albedo: "#8fa6b8", specular: 0, effects: [stripes: { wash: 0.9 }] }
  fruit: { albedo: "#f07a28", roughness: 0.35 }
  glaze: { albedo: "#3f86a8", roughness: 0.2, effects: [bleed] }
  leaf: { albedo: "#7fb040", double_sided: true, effects: [sway: { kind: reed }] }
  scroll:
    albedo: "#fbf4e2"
    unlit: true
    effects:
      - blot: { count: 3, size: 0.17, color: "#d8382c", seed: 3, ragged: 0.6 }
      - blot: { count: 7, size: 0.1, seed: 8 }
objects:
  - { shape: box, size: [9, 0.2, 2.6], position: [0, -0.1, 0], material: { albedo: "#d9b784", specular: 0 } }
  - { shape: quad, size: [1.25, 1.65], position: [0.95, 1.2, -1.1], material: scroll }
  - { shape: cylinder, radius: 0.03, height: 1.45, position: [0.95, 2.03, -1.08], rotation: [0, 0, 90], material: { albedo: "#6a3a28" } }
  - { shape: cylinder, radius: 0.03, height: 1.45, position: [0.95, 0.37, -1.08], rotation: [0, 0, 90], material: { albedo: "#6a3a28" } }
  - { shape: sphere, radius: 0.38, position: [-0.95, 0.35, -0.1], material: glaze }
  - { shape: cylinder, radius: 0.13, height: 0.3, position: [-0.95, 0.8, -0.1], material: glaze }
  - { shape: tuft, height: 1.05, width: 0.13, radius: 0.05, count: 8, bend: 0.55, seed: 2, position: [-0.95, 0.85, -0.1], material: leaf }
  - { shape: sphere, radius: 0.17, scale: [1, 0.85, 1], position: [-0.3, 0.145, 0.65], material: fruit }
  - { shape: sphere, radius: 0.15, scale: [1, 0.85, 1], position: [0.07, 0.13, 0.35], material: fruit }
  - { shape: rock, radius: 0.42, seed: 4, position: [1.3, 0.18, 0.35], material: stone }
  - { shape: rock, radius: 0.2, seed: 9, position: [0.72, 0.08, 0.75], material: stone }
post:
  - outline: { width: 2.5, detail: 0, pressure: 0.9, color: "#2a2030" }
  - watercolor: { border: 0.045, simplify: 0.35, bleeding: 0.45, dilution: 0.2, granulation: 0.9 }
