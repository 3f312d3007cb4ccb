/* A program outside the tree. With WITH_IO it loads an example, and so needs limn-io too. */
#include <limn/io.h>
#include <stdio.h>

int main(void) {
    limn_error error = {LIMN_VERSION};
#ifdef WITH_IO
    limn_document *document = limn_load("example:brick", NULL, &error);
    const bool ok = document != NULL;
    limn_document_destroy(document);
#else
    limn_library *library = limn_library_create(&error);
    limn_material *lake = library ? limn_material_preset(library, "lake", &error) : NULL;
    const bool ok = lake != NULL;
    limn_material_release(lake);
    limn_library_release(library);
#endif
    puts(error.message);
    return !ok;
}
