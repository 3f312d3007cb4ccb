/* Follows a level point through the vertex stages, as scene/height.c does with numbers. */
#include "export/height/trace.h"

#include "scene/mesh_state.h"
#include "scene/moment.h"
#include "scene/motion.h"

typedef limn_step_value value;

static int number(limn_trace *trace, double constant) {
    return limn_steps_constant(&trace->steps, constant);
}

static int operate(limn_trace *trace, limn_opcode op, int a, int b) {
    return limn_steps_operate(&trace->steps, op, a, b, 0);
}

static int multiply_add(limn_trace *trace, int a, int b, int c) {
    return operate(trace, LIMN_OP_ADD, operate(trace, LIMN_OP_MULTIPLY, a, b), c);
}

static int choose(limn_trace *trace, int truth, int a, int b) {
    return limn_steps_operate(&trace->steps, LIMN_OP_SELECT, truth, a, b);
}

static int dot(limn_trace *trace, const int *a, const int *b) {
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum = multiply_add(trace, a[i], b[i], sum);
    return sum;
}

static value numbers(limn_trace *trace, const float *from, int count) {
    value out = {{0}};
    for (int i = 0; i < count; i++)
        out.at[i] = number(trace, from[i]);
    return out;
}

static int input_index(limn_trace *trace, limn_trace_input wanted) {
    for (size_t i = 0; i < trace->input_count; i++) {
        const limn_trace_input *known = &trace->inputs[i];
        if (known->source == wanted.source && known->component == wanted.component &&
            known->uniform == wanted.uniform)
            return (int)i;
    }
    if (!LIMN_PUSH(trace->inputs, trace->input_count, trace->input_capacity, wanted, NULL))
        limn_give_up(&trace->steps.make, LIMN_ERROR_MEMORY);
    return (int)trace->input_count - 1;
}

static value inputs(limn_trace *trace, limn_trace_source source, const limn_uniform *uniform,
                    int count) {
    value out = {{0}};
    for (int i = 0; i < count; i++) {
        const int index = input_index(trace, (limn_trace_input){source, i, uniform});
        out.at[i] =
            limn_steps_add(&trace->steps, (limn_kernel_step){LIMN_OP_INPUT, .index = index});
    }
    return out;
}

/* False, leaving `out` alone, if the shaders have no such uniform. */
static bool read_named(limn_trace *trace, const char *name, value *out) {
    const limn_uniform *uniform = trace->exporter->piece.uniforms;
    while (uniform && strcmp(uniform->name, name) != 0)
        uniform = uniform->next;
    if (uniform)
        *out = inputs(trace, LIMN_TRACE_UNIFORM, uniform, limn_type_size(uniform->type));
    return uniform != NULL;
}

static const limn_uniform *uniform_of(const limn_trace *trace, int index) {
    const limn_layer *layer = trace->member->layer;
    const limn_uniform *uniform = trace->exporter->piece.uniforms;
    while (uniform && !(uniform->layer == layer && uniform->param &&
                        uniform->param->name == layer->effect->params[index].name))
        uniform = uniform->next;
    return uniform;
}

static value read_param(limn_trace *trace, int index) {
    const limn_uniform *uniform = uniform_of(trace, index);
    value out = numbers(trace, trace->member->layer->values[index], 4);
    if (uniform)
        read_named(trace, uniform->name, &out);
    return out;
}

/* As limn_call_exported prints it. */
static value read_given(limn_trace *trace, const limn_expr *call) {
    const int index = call->count ? call->args[0]->variable->index : call->code;
    const limn_uniform *uniform = uniform_of(trace, index);
    value out = {{operate(trace, LIMN_OP_LESS_EQUAL, 0, read_param(trace, index).at[0])}};
    if (uniform)
        read_named(trace, limn_export_format(trace->exporter, "%s_given", uniform->name), &out);
    return out;
}

/* An engine's clock wraps, so its rates are whole turns in an hour, as in common/functions.glsl. */
static value read_clock(limn_trace *trace, limn_builtin_kind kind, int rate) {
    const int hour = number(trace, 3600);
    const int nearest =
        multiply_add(trace, operate(trace, LIMN_OP_ABS, rate, 0), hour, number(trace, 0.5));
    const int cycles =
        operate(trace, LIMN_OP_MAX, operate(trace, LIMN_OP_FLOOR, nearest, 0), number(trace, 1));
    const int sign = operate(trace, LIMN_OP_SUBTRACT, operate(trace, LIMN_OP_LESS, 0, rate),
                             operate(trace, LIMN_OP_LESS, rate, 0));
    const int hours =
        operate(trace, LIMN_OP_DIVIDE, inputs(trace, LIMN_TRACE_SECONDS, NULL, 1).at[0], hour);
    const int turns =
        operate(trace, LIMN_OP_MULTIPLY, operate(trace, LIMN_OP_MULTIPLY, sign, cycles), hours);
    if (kind == LIMN_PHASE)
        return (value){{operate(trace, LIMN_OP_FRACT, turns, 0)}};
    const int whole = operate(trace, LIMN_OP_FLOOR, turns, 0);
    return (value){
        {kind == LIMN_CYCLES ? cycles : limn_steps_call(&trace->steps, "mod", whole, cycles, 0)}};
}

static value read_texture(limn_trace *trace, int index, value uv) {
    const limn_uniform *uniform = uniform_of(trace, index);
    value out = {{0}};
    if (!uniform)
        return out;
    const limn_map *map = uniform->map;
    const value m = numbers(trace, map->transformed ? map->transform : (float[6]){1, 0, 0, 1}, 6);
    int at[2];
    for (int i = 0; i < 2; i++)
        at[i] = multiply_add(trace, m.at[i], uv.at[0],
                             multiply_add(trace, m.at[2 + i], uv.at[1], m.at[4 + i]));
    const int sampler = input_index(trace, (limn_trace_input){LIMN_TRACE_UNIFORM, 0, uniform});
    for (int i = 0; i < 4; i++)
        out.at[i] =
            limn_steps_add(&trace->steps, (limn_kernel_step){LIMN_OP_SAMPLE, .in = {at[0], at[1]},
                                                             .index = 4 * sampler + i});
    return out;
}

static value resolve(void *user, const limn_expr *expr, value operand) {
    limn_trace *trace = user;
    if (expr->kind == LIMN_FRAME_INPUT)
        return trace->names[expr->code];
    if (expr->kind == LIMN_VARIABLE)
        return read_param(trace, expr->variable->index);
    if (expr->builtin->kind == LIMN_GIVEN)
        return read_given(trace, expr);
    if (expr->builtin->kind >= LIMN_PHASE)
        return read_clock(trace, expr->builtin->kind, operand.at[0]);
    return read_texture(trace, expr->args[0]->variable->index, operand);
}

static void start_frame(limn_trace *trace) {
    value *names = trace->names;
    limn_state state = trace->exporter->moment.state;
    limn_state_level_point(&state, GLMS_VEC3_ZERO);
    for (int name = 0; name < LIMN_NAME_COUNT; name++)
        for (int i = 0; i < limn_type_size(limn_names[name].info.type); i++)
            names[name].at[i] = number(trace, state.names[name].v[i]);
    const value way = inputs(trace, LIMN_TRACE_WIND_DIRECTION, NULL, 3);
    const int speed = inputs(trace, LIMN_TRACE_WIND_SPEED, NULL, 1).at[0];
    const int length = operate(trace, LIMN_OP_SQRT, dot(trace, way.at, way.at), 0);
    const int divisor = operate(trace, LIMN_OP_MAX, length, number(trace, 1e-12));
    for (int i = 0; i < 3; i++) {
        const int part = names[LIMN_NAME_WIND_DIRECTION].at[i] =
            operate(trace, LIMN_OP_DIVIDE, way.at[i], divisor);
        names[LIMN_NAME_WIND].at[i] = operate(trace, LIMN_OP_MULTIPLY, part, speed);
    }
    if (read_named(trace, "limn_player", &names[LIMN_NAME_PLAYER_POSITION]))
        names[LIMN_NAME_HAS_PLAYER].at[0] = names[LIMN_NAME_PLAYER_POSITION].at[3];
    read_named(trace, "limn_seed", &names[LIMN_NAME_OBJECT_SEED]);
}

/* Undoes a matrix, by its cofactors. */
static value to_mesh(limn_trace *trace, const value *matrix, value point) {
    value local = {{0}};
    for (int i = 0; i < 3; i++)
        point.at[i] = operate(trace, LIMN_OP_SUBTRACT, point.at[i], matrix->at[9 + i]);
    for (size_t axis = 0; axis < 3; axis++) {
        const int *a = matrix->at + (axis + 1) % 3 * 3, *b = matrix->at + (axis + 2) % 3 * 3;
        int across[3];
        for (int i = 0; i < 3; i++)
            across[i] = operate(trace, LIMN_OP_SUBTRACT,
                                multiply_add(trace, a[(i + 1) % 3], b[(i + 2) % 3], 0),
                                multiply_add(trace, a[(i + 2) % 3], b[(i + 1) % 3], 0));
        local.at[axis] = operate(trace, LIMN_OP_DIVIDE, dot(trace, across, point.at),
                                 dot(trace, across, matrix->at + 3 * axis));
    }
    return local;
}

/* Texture coordinates run evenly over a level surface. With no mesh it is a plane a metre wide. */
static value uv_at(limn_trace *trace, value local) {
    const limn_object *object = trace->exporter->piece.object;
    vec3s rates[2] = {{{1, 0, 0}}, {{0, 0, 1}}};
    float start[2] = {0.5F, 0.5F};
    value uv = {{0}};
    for (int i = 0; i < 2; i++) {
        if (object) {
            const limn_mesh_data *data = &object->mesh->data;
            const float *slopes = limn_state_of_mesh(object->mesh)->uv_slopes;
            const vec3s tangent = limn_v3(data->tangents);
            const vec3s across = glms_vec3_cross(limn_v3(data->normals), tangent);
            rates[i] = glms_vec3_muladds(across, data->tangents[3] * slopes[2 + i],
                                         glms_vec3_scale(tangent, slopes[i]));
            start[i] = data->uvs[i] - glms_vec3_dot(rates[i], limn_v3(data->positions));
        }
        uv.at[i] =
            operate(trace, LIMN_OP_ADD, dot(trace, local.at, numbers(trace, rates[i].raw, 3).at),
                    number(trace, start[i]));
    }
    return uv;
}

static void start_point(limn_trace *trace) {
    value *names = trace->names;
    const value point = inputs(trace, LIMN_TRACE_POINT, NULL, 3);
    const value matrix = inputs(trace, LIMN_TRACE_MATRIX, NULL, 12);
    names[LIMN_NAME_WORLD_POSITION] = names[LIMN_NAME_REST_POSITION] = point;
    names[LIMN_NAME_OBJECT_AXES] = matrix;
    names[LIMN_NAME_OBJECT_POSITION] = (value){{matrix.at[9], matrix.at[10], matrix.at[11]}};
    names[LIMN_NAME_LOCAL_POSITION] = to_mesh(trace, &matrix, point);
    names[LIMN_NAME_UV] = uv_at(trace, names[LIMN_NAME_LOCAL_POSITION]);
    names[LIMN_NAME_MESH_UV] = names[LIMN_NAME_UV1] = names[LIMN_NAME_UV];
}

/* What a gust's stage writes is kept only while that gust blows. */
static void add_gust(limn_trace *trace, int index, value *own) {
    value *names = trace->names, where, shape, after[LIMN_MAX_OWN];
    if (!read_named(trace, limn_export_format(trace->exporter, "limn_gust%d", index), &where) ||
        !read_named(trace, limn_export_format(trace->exporter, "limn_gust%d_shape", index), &shape))
        return;
    const int age = where.at[3];
    names[LIMN_NAME_GUST_POSITION] = where;
    names[LIMN_NAME_GUST_AGE].at[0] = age;
    names[LIMN_NAME_GUST_DURATION].at[0] = shape.at[0];
    names[LIMN_NAME_GUST_RADIUS].at[0] = shape.at[1];
    names[LIMN_NAME_GUST_STRENGTH].at[0] = shape.at[2];
    memcpy(after, own, sizeof after);
    limn_steps_stage(&trace->steps, trace->member->program->stages[LIMN_STAGE_GUST], names, after);
    const int blows = operate(trace, LIMN_OP_EQUAL, operate(trace, LIMN_OP_FLOOR, age, 0), 0);
    for (int name = 0; name < LIMN_MAX_OWN; name++)
        for (int i = 0; i < 16; i++)
            own[name].at[i] = choose(trace, blows, after[name].at[i], own[name].at[i]);
}

void limn_trace_height(limn_trace *trace) {
    const limn_piece *piece = &trace->exporter->piece;
    trace->steps.resolve = resolve;
    trace->steps.user = trace;
    limn_steps_add(&trace->steps, (limn_kernel_step){.op = LIMN_OP_CONSTANT});
    start_frame(trace);
    start_point(trace);
    for (size_t i = 0; i < piece->member_count; i++) {
        const limn_function *const *stages = piece->members[i].program->stages;
        value own[LIMN_MAX_OWN] = {{{0}}};
        trace->member = &piece->members[i];
        if (!stages[LIMN_STAGE_VERTEX])
            continue;
        for (int gust = 0; stages[LIMN_STAGE_GUST] && gust < LIMN_EXPORTED_GUSTS; gust++)
            add_gust(trace, gust, own);
        limn_steps_stage(&trace->steps, stages[LIMN_STAGE_VERTEX], trace->names, own);
    }
}
