#include <stdlib.h>

#include "cli.h"

static int run(const arguments *args) {
    (void)args;
    limn_error error;
    char *schema = limn_scene_schema(&error);
    if (!schema)
        return failed(&error);
    fputs(schema, stdout);
    free(schema);
    return EXIT_OK;
}

const command schema_command = {"schema", "", "Prints the JSON Schema of scene files.", .run = run};
