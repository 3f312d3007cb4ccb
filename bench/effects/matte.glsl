// No highlight at all, as in the Lambert material that three.js draws its meadow with.

void surface(inout vec3 specularity) {
    specularity = vec3(0.0);
}
