/* A screen effect for Godot. */
#include "export/exporter.h"

static const limn_limit limits[] = {
    {"has.pass", "it draws in several passes, and a Godot shader has one", true},
    {"uses.camera", "it needs the scene's depth or camera, which a canvas shader cannot see", true},
    {0}};
static const limn_backend_file files_3[] = {
    {"%.shader", "godot/canvas.glsl", NULL}, {"%.tres", "godot/material.tres", NULL}, {0}};
static const limn_backend_file files_4[] = {
    {"%.gdshader", "godot/canvas.glsl", NULL}, {"%.tres", "godot/material.tres", NULL}, {0}};

const limn_layout limn_godot3_screen = {{"godot/canvas.glsl"}, .files = files_3, .limits = limits};
const limn_layout limn_godot4_screen = {{"godot/canvas.glsl"}, .files = files_4, .limits = limits};
