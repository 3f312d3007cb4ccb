// Stand-ins for the bodies that AppGameKit appends, with the names that it declares beside them.
uniform vec3 agk_DLightDir, agk_DLightColor, agk_LightAmbient, fogColor1;
uniform vec2 fogRange;
mediump vec3 GetVSLighting( mediump vec3 normal, highp vec3 pos ) { return agk_LightAmbient; }
mediump vec3 GetPSLighting( mediump vec3 normal, highp vec3 pos ) { return agk_DLightColor; }
mediump vec3 ApplyFog( mediump vec3 color, highp vec3 pointPos ) { return color + fogColor1; }
