/* The viewport's own camera, which stands in for the scene's once the user moves it. */
#ifndef STUDIO_CAMERA_H
#define STUDIO_CAMERA_H

#include <limn/scene.h>

typedef enum camera_mode { CAMERA_ORBIT, CAMERA_FLY, CAMERA_WALK } camera_mode;

typedef struct camera {
    camera_mode mode;
    bool is_own;      /* false while the scene's camera is shown */
    limn_vec3 target; /* what it looks at; when walking, the player's feet */
    float yaw, pitch; /* radians; at zero it looks down -Z */
    float distance, ortho;
    float walked; /* metres since the last footstep */
} camera;

/* Starts from where the scene's camera is, unless it has already left there. */
void camera_take_over(camera *c, const limn_scene *scene, double time);
void camera_set_mode(camera *c, camera_mode mode, const limn_scene *scene, double time);
/* Drags are in heights of the viewport. */
void camera_turn(camera *c, float right, float down);
void camera_pan(camera *c, const limn_scene *scene, float right, float down);
void camera_zoom(camera *c, float steps);
/* `way` is right, up and forward. Walking follows the ground, and leaves footsteps. */
void camera_travel(camera *c, limn_scene *scene, double time, const limn_vec3 way, float seconds);
/* Overwrites the scene's camera and player, which the caller puts back afterwards. */
void camera_apply(const camera *c, limn_scene *scene);
/* What shows at a point of the picture, from -1 to 1 with Y up; or NULL. */
limn_object *camera_pick(const limn_scene *scene, double time, float x, float y);

#endif
