# 2,000 fixed billboards of stylised fire, blended in the order listed: about 10x overdraw.
size: [1280, 720]
samples: 1
background: [0.00394, 0.0049, 0.01002]
camera: { position: [0, 0, 10], look_at: [0, 0, 0], fov: 45, near: 0.1, far: 200 }
ambient: 0.05
objects:
  - shape: quad
    size: [0.45, 0.45]
    keep_order: true
    instances: { file: ../../shared/peers/assets/fire.json, columns: [x, y, z, roll_radians, r, g, b, a] }
    material:
      effects:
        - fire: { noise: ../../shared/peers/assets/noise.png, mask: ../../shared/peers/assets/mask.png }
