/* Joins a stack of layers into shaders for one target. Nothing here calls OpenGL.
 *
 * A target is a dialect and a few templates. A template is text, with these lines acted on:
 *
 *   @if a & !b | c   @elif ...   @else   @end     on flags
 *   @need a b        sets flags; everything is run again until no more are set
 *   @insert part     a part, indented like this line; ${part} does the same within a line
 *   @include file    another template, relative to this one
 *   @@text           the line @text
 *   @shader vertex   or pixel. From here on, and in what is included, this.NAME is vertex.NAME
 *   @ text           a comment, left out
 *   ${a * b}         a product with a matrix, as the dialect writes it
 *   ${limn.eye}      a uniform vector, which the second template may get as a flat input
 *
 * Every flag and part is declared in declared.c, and any other is an error. The flags that the
 * composer sets, besides the recipe's own:
 *
 *   vertex.NAME, pixel.NAME   that shader needs a variable for the standard name
 *   writes.NAME               some stage writes it
 *   has.STAGE                 some layer has the stage; also has.vertex_gust and has.pixel_gust
 *   calls.FUNCTION            such as calls.limn_scene_color or calls.fwidth
 *   derives_normal            a vertex stage moves the surface and does not own the normal
 *   follows_normal            such a stage also reads the normal
 *
 * Where pixels need a name that vertices make, the composer carries it across, unless a template
 * sets own.NAME to say that it makes the name in the pixel shader itself. It declares the names
 * that start at a fixed value, and the templates declare the rest. The parts are:
 *
 *   uniforms, varyings, varying_writes, varying_reads
 *   relay_outputs, relay_writes, relay_inputs
 *   vertex_functions, vertex_locals, vertex_gust_calls, vertex_calls
 *   pixel_functions, pixel_locals, pixel_gust_calls, surface_calls, light_calls, shade_calls
 *   picture_calls             one screen, pass or generate function; a result goes to limn_result
 */
#ifndef LIMN_COMPOSE_COMPOSE_H
#define LIMN_COMPOSE_COMPOSE_H

#include "base/table.h"
#include "base/text.h"
#include "material/layer.h"

enum {
    LIMN_MAX_LAYERS = 2 * LIMN_MAX_STACK + 3, /* base, its stack, the scene's, caustics and fog */
    LIMN_MAX_TEMPLATES = 4,
    LIMN_MAX_READS = 256 /* of one texture, for one pixel */
};

/* A layer as it is to be composed. */
typedef struct limn_member {
    const limn_layer *layer;
    const limn_compiled *compiled;
    const limn_program *program; /* the compiled one's, or a portable one */
} limn_member;

/* A uniform or sampler that the shaders use. */
typedef struct limn_binding {
    const char *name;
    size_t member;
    const limn_param *param; /* NULL for an earlier pass */
    int pass;
    const limn_map *map; /* a sampler's */
    int grid[2];         /* the cells it is read in; zero if it is read whole */
    bool in_vertex;
    struct limn_binding *next;
} limn_binding;

/* Where a slot goes among the floats of `uniform vec4 limn_values[]`. */
typedef struct limn_packed {
    size_t member;
    int slot, offset;
    limn_type type; /* a matrix takes one vec4 for each column */
    struct limn_packed *next;
} limn_packed;

typedef struct limn_composer limn_composer;

typedef struct limn_swap {
    const char *from, *to; /* NULL ends a list */
} limn_swap;

/* What the list, which may be NULL, has in place of a word; or else the word. */
const char *limn_swapped(const limn_swap *swaps, const char *word);

/* How a target spells things. */
typedef struct limn_dialect {
    const char *main_prefix; /* starts the variable of each standard name, in the templates */
    const char *reserved; /* " words that nothing may be called, or prefixes_* ", besides GLSL's */
    const char *varying_out, *varying_in; /* start a varying's name, as it is written and read */
    void (*declare_binding)(limn_composer *composer, limn_text *out, const limn_binding *binding);
    void (*declare_varying)(limn_composer *composer, limn_text *out, limn_type type,
                            const char *name);
    /* The read at the end of a chain. `cell` and `lod` may be NULL. */
    void (*read_texture)(limn_composer *composer, limn_text *out, const limn_binding *binding,
                         const char *uv, const char *cell, const char *lod);
    /* May spell a call of a built-in function itself; otherwise returns false. May be NULL. */
    bool (*print_builtin)(limn_composer *composer, limn_text *out, const limn_expr *call);
    /* The same for a parameter that is not a sampler. */
    bool (*print_parameter)(limn_composer *composer, limn_text *out, const limn_binding *binding);
    /* Whether a template uses a name, so that no uniform may have it. May be NULL. */
    bool (*is_taken)(const limn_composer *composer, const char *name);
    /* The rest are zero where the language is GLSL. */
    const limn_swap *spellings; /* of types and built-in functions */
    void (*print_product)(limn_text *out, const char *left, const char *right); /* with a matrix */
    /* A vector that is made from one value. */
    void (*print_conversion)(limn_text *out, limn_type type, const char *value);
    /* Text that the engine acts on even inside a comment or a name, and what replaces it there. */
    limn_swap escape;
    /* Starts each function's name, so that one shader can hold two compositions. May be NULL. */
    const char *function_prefix;
} limn_dialect;

typedef struct limn_recipe {
    const limn_dialect *dialect;
    void *user; /* for the dialect */
    const limn_member *members;
    size_t member_count;
    unsigned stages; /* the ones to compose, as a bit mask */
    /* Or else this function of the first member, then the others' screen stages. Members that have
     * a condition are passed over. */
    const limn_function *picture;
    const char *flags;        /* separated by spaces */
    const char *const *parts; /* more of them: name, text, name, text, ..., NULL; or NULL */
    const char *templates[LIMN_MAX_TEMPLATES]; /* paths of embedded files */
    /* Vectors that may pass from vertices to pixels. Those that varyings leave carry uniforms. */
    int relay_room;
    /* A limn_particle_motion's function, to be printed first among the vertex functions; or NULL.
     * The template calls limn_place_particle(), and defines limn_emitter_row() above it. */
    const limn_function *particle_motion;
    /* For each member, NULL or an expression without which its stages do not run. May be NULL. */
    const char *const *conditions;
} limn_recipe;

typedef struct limn_composition {
    limn_arena arena;
    char *texts[LIMN_MAX_TEMPLATES];
    limn_table flags;
    limn_binding *bindings;
    limn_packed *packed;
    int vector_count;                  /* the length of limn_values */
    int varying_count, varying_floats; /* of those that the composer declares */
} limn_composition;

/* Free the composition whether or not this succeeds. */
bool limn_compose(const limn_recipe *recipe, limn_composition *composition, limn_error *error);
void limn_composition_free(limn_composition *composition);
/* The flag must be declared. */
bool limn_composition_has(const limn_composition *composition, const char *flag);
/* The texels in one cell of a stack's albedo texture, before any `region`. The first member is the
 * base. */
void limn_albedo_size(const limn_member *members, size_t count, double size[2]);
/* Whether reads of a sheet are held within their cell, so that an edge does not blend with its
 * opposite. They are, unless the mesh, the map or an effect may mean it to tile. */
bool limn_stays_in_cell(const limn_composition *composition, const limn_binding *binding,
                        bool mesh_tiles);
/* Checks the flags, parts and includes of an embedded template, in all of its branches. */
bool limn_check_template(const char *path, limn_error *error);

#endif
