@include head.glsl
@include limn:targets/common/needs.glsl
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord; // from the top left
layout(location = 2) in vec3 vertexNormal;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec4 vertexTangent; // as in glTF
layout(location = 5) in vec2 vertexTexCoord2;
uniform mat4 matModel, matView, matProjection;
#ifdef LIMN_INSTANCED
in mat4 instanceTransform;
#endif
#ifdef LIMN_SKINNED
in vec4 vertexBoneIndices, vertexBoneWeights;
uniform mat4 boneMatrices[128];
#endif
@if billboard | vertex.age | vertex.object_seed
uniform vec3 particle; // roll, age from 0 to 1, and seed; for many at once, make it an attribute
@end

@insert parameters

#define LIMN_VARYING out
@insert varyings

@include limn:targets/common/functions.glsl
@insert vertex_functions
void main() {
    @shader vertex
    @include engine.glsl
    mat4 limn_model = matModel;
    mat4 limn_pose = mat4(1.0);
    #ifdef LIMN_INSTANCED
    limn_model = matModel * instanceTransform;
    #endif
    #ifdef LIMN_SKINNED
    ivec4 limn_bones = ivec4(vertexBoneIndices);
    limn_pose = boneMatrices[limn_bones.x] * vertexBoneWeights.x + boneMatrices[limn_bones.y] * vertexBoneWeights.y +
                boneMatrices[limn_bones.z] * vertexBoneWeights.z + boneMatrices[limn_bones.w] * vertexBoneWeights.w;
    #endif
    @if vertex.local_position
    vec3 limn_unposed = vertexPosition;
    @end
    vec3 limn_position = (limn_pose * vec4(vertexPosition, 1.0)).xyz;
    @if uses.normal
    vec3 limn_normal = mat3(limn_pose) * vertexNormal;
    @end
    @if uses.tangent
    vec4 limn_tangent = vec4(mat3(limn_pose) * vertexTangent.xyz, vertexTangent.w);
    @end
    @if vertex.mesh_uv
    vec2 limn_uv = vertexTexCoord;
    @end
    @if vertex.uv1
    vec2 limn_uv1 = vertexTexCoord2;
    @end
    @if vertex.vertex_color
    vec4 limn_vertex_color = vertexColor;
    @end
    @if billboard | vertex.age | vertex.object_seed
    vec3 limn_particle = particle + vec3(0.0, 0.0, float(gl_InstanceID) * 0.618034);
    @end
    @include limn:targets/common/vertex.glsl
    gl_Position = matProjection * (matView * vec4(world_position, 1.0));
}
