background: { effects: [panorama: { map: builtin:lava_glow }] }
camera: { position: [0, 0, 3], fov: 60 }
objects:
  - { shape: sphere, material: { metallic: 1, roughness: 0 } }
