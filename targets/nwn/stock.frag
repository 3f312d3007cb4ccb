// Replaces a stock shader. Exported by limn; see limn-kit.md.
// You may use and change this file with no conditions.

@if sm
#define ENVIRONMENT_MAP 1
@end
@if nm
#define NORMAL_MAP 1
#define SPECULAR_MAP 1
#define ROUGHNESS_MAP 1
#define HEIGHT_MAP 1
#define SELF_ILLUMINATION_MAP 1
@end
#include "inc_limn_kit"
