background: "#181c28"
camera: { position: [0, 0.5, 2.2], look_at: [0, 0.5, 0] }
objects:
  - particles: { rate: 80, life: 1.2 }
    keep_order: true
    material: { effects: [fire] }
