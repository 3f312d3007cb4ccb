# Bloom with three more screen effects, each of which pmndrs/postprocessing has too.
post:
  - bloom: { threshold: 0.9 }
  - adjust: { hue: 8, saturation: 1.2 }
  - posterize: { levels: 32 }
  - vignette: { amount: 0.6 }
