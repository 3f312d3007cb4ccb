size: [64, 64]
background: sky
camera: { position: [0, 2, 8], look_at: [0, 0, 0], fov: 45 }
sun: { direction: [-1, -1, -0.5], color: "#ffffff", shadows: true }
lights:
  - { position: [2, 1, 0], intensity: 2, radius: 6 }
wind: { speed: 2, gusts: [{ position: [0, 0, 0], start: 1, duration: 4 }] }
caustics: { intensity: 1 }
materials:
  stone: &stone { albedo: "builtin:noise", blend: cutout, effects: [{ turbulence: { rate: 1 } }] }
objects:
  - { shape: sphere, radius: 1, spin: [12, 18, 0], material: stone }
  - { shape: blade, material: *stone, scatter: { count: 5, area: [2, 2] } }
  - { shape: ribbon, points: [[0, 0, 0], [4, 0, 9]], width: 3 }
  - { particles: { rate: 8, life: 1.2 } }
