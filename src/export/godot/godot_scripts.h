/* The scripts of a Godot 4 export: a material's, for the game's sun and sky, and a scene's, for
 * play() and height_at(). */
#ifndef LIMN_EXPORT_GODOT_SCRIPTS_H
#define LIMN_EXPORT_GODOT_SCRIPTS_H

#include "export/exporter.h"

/* Sets the flag `has_script` if the piece's material needs one. */
void limn_flag_godot_script(limn_exporter *exporter);
/* Returns the file's name, or NULL if the scene needs none. */
const char *limn_write_godot_scene_script(limn_exporter *exporter);

#endif
