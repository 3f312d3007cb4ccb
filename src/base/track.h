/* A track on its own clock, for code that follows one along its length. */
#ifndef LIMN_BASE_TRACK_H
#define LIMN_BASE_TRACK_H

#include <limn/base.h>

/* Seconds of the track for each second of the scene, once it is fitted to the loop. */
double limn_track_pace(const limn_track *track, double loop);
/* Where a time of the scene falls among the keys' times. */
double limn_track_clock(const limn_track *track, double time, double loop);
/* The last key at or before `clock`, or else the first. */
size_t limn_track_key_before(const limn_track *track, double clock);
void limn_track_value(const limn_track *track, double clock, limn_vec4 value);
/* Of the keys' first components, the one furthest from 0. */
float limn_track_peak(const limn_track *track);

#endif
