/* Prints limn's own heights of a scene's first object, as JSON rows of x, y, z and seconds. */
#include <limn/load.h>
#include <stdio.h>

int main(int count, char **words) {
    limn_error error = {.message = "usage: godot_heights SCENE"};
    limn_document *document = count == 2 ? limn_load(words[1], NULL, &error) : NULL;
    bool ok = document != NULL;
    if (ok)
        document->scene->loop = 3600; /* to which an export rounds its rates */
    for (int i = 0; ok && i < 60; i++) {
        const double seconds = i % 3 * 1000.5;
        limn_vec3 point = {1.37F * (float)i - 40, 0, 25 - 0.83F * (float)i};
        ok = limn_scene_surface_height(document->scene, document->scene->objects[0], seconds, point,
                                       &error);
        printf("%s[%f, %f, %f, %f]", i ? "," : "[", point[0], point[1], point[2], seconds);
    }
    fprintf(ok ? stdout : stderr, "%s\n", ok ? "]" : error.message);
    limn_document_destroy(document);
    return !ok;
}
