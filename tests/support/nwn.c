#include "support/nwn.h"

#include <string.h>

#include "import/import.h"

const char *test_mdl(const char *nodes, const char *animations) {
    return test_format("newmodel root\nbeginmodelgeom root\nnode dummy root\nparent NULL\nendnode\n"
                       "%sendmodelgeom root\n%sdonemodel root\n",
                       nodes, animations);
}

static void collect(void *user, const char *message) {
    test_model *model = user;
    model->warning_count++;
    model->warnings = test_format("%s%s\n", model->warnings, message);
}

test_model test_read_mdl(const char *text, const char *animation) {
    test_model model = {.warnings = ""};
    const limn_load_options options = {.log = {collect, &model}};
    limn_model_request request = {.path = test_write("model.mdl", text),
                                  .bytes = (const uint8_t *)text,
                                  .size = strlen(text),
                                  .animation = animation,
                                  .animation_speed = 1};
    limn_placement_init(&request.placement);
    limn_import import;
    test_require(limn_import_begin(&import, &options, &model.error), &model.error);
    model.document = limn_import_end(&import, limn_read_mdl(&import, &request));
    return model;
}

limn_document *test_load_mdl(const char *nodes, const char *animations) {
    const test_model model = test_read_mdl(test_mdl(nodes, animations), NULL);
    test_require(model.document, &model.error);
    return model.document;
}

void test_write_tga(const char *name, int width, int height, const uint8_t *rgba, bool top_first) {
    const uint8_t header[18] = {[2] = 2, [12] = width,           width >> 8, height, height >> 8,
                                32,      top_first ? 0x28 : 0x08};
    const size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *bytes = test_alloc(sizeof header + size);
    memcpy(bytes, header, sizeof header);
    for (size_t i = 0; i < size; i++)
        bytes[sizeof header + i] = rgba[i % 2 ? i : i ^ 2]; /* BGRA */
    test_write_bytes(name, bytes, sizeof header + size);
}
