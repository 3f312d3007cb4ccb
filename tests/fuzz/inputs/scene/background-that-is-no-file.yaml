size: [64, 64]
background: sky radians { posction:a 0, 0], ff