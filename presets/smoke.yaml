# A column of smoke, about 3.5 m tall, that takes the scene's light and leans with the wind.
materials:
  smoke: { albedo: builtin:smoke, blend: alpha, billboard: true, specular: 0, soft: 0.3, effects: [puff] }
objects:
  - name: smoke
    position: [0, 0.15, 0]
    particles:
      rate: 14
      life: 4
      radius: 0.1
      velocity: [0, 1.1, 0]
      spread: 9
      drag: 0.25
      wind: 0.7
      turbulence: 0.16
      turbulence_rate: 0.25
      angle: 180
      spin: 28
      size: { 0: 0.35, 0.3: 1, 1: 1.9 }
      color: { 0: "#50505000", 0.06: "#686664ec", 0.4: "#a0a0a0a0", 1: "#c0c0c400" }
    material: smoke
preview:
  - { shape: plane, size: [400, 400], material: { albedo: "#686858" } }
duration: 4
background: sky
wind: { direction: [1, 0, 0], speed: 0.4 }
camera: { position: [0, 1.3, 6], look_at: [0.3, 1.7, 0] }
