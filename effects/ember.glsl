// Treats a glowing surface as a light, which dims and reddens with distance from the camera.

const bool attenuate = true;    // Dims it with distance.
const bool redshift = true;     // Takes away blue first, and then green.
uniform float distance_ = 12.0; // 0.01..10000 m: Where it is half as bright.

void shade(float view_distance, inout vec3 transmit) {
    float far = view_distance * (1.0 / distance_);
    if (attenuate) {
        transmit /= 1.0 + far * far;
    }
    if (redshift) {
        transmit *= exp2(far * vec3(0.0, -0.6, -1.8));
    }
}
