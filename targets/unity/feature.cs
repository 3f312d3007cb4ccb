@include limn:targets/common/banner.txt
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using UnityEngine.Rendering.RenderGraphModule;
using UnityEngine.Rendering.Universal;

// The namespace lets a project hold this effect from several scenes.
namespace Limn_${guid} {
    public class ${name}_feature : ScriptableRendererFeature {
        public Material material;
        public RenderPassEvent when = RenderPassEvent.BeforeRenderingPostProcessing;

        // One for each of the shader's passes. Each but the last draws a texture that later ones read.
        static readonly Step[] Steps = {
            @insert steps
        };
        @if any.depth
        const ScriptableRenderPassInput Inputs = ScriptableRenderPassInput.Depth;
        @else
        const ScriptableRenderPassInput Inputs = ScriptableRenderPassInput.None;
        @end

        Chain chain;

        public override void Create() {
            chain = new Chain { requiresIntermediateTexture = true };
        }

        public override void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData) {
            CameraType kind = renderingData.cameraData.cameraType;
            if (material == null || kind == CameraType.Preview || kind == CameraType.Reflection)
                return;
            chain.material = material;
            chain.renderPassEvent = when;
            chain.ConfigureInput(Inputs);
            renderer.EnqueuePass(chain);
        }

        class Step {
            public readonly string sampler;
            readonly int rows, width, height, divisor;

            public Step(string sampler, int rows, int width, int height, int divisor) {
                this.sampler = sampler;
                this.rows = rows;
                this.width = width;
                this.height = height;
                this.divisor = divisor;
            }

            public TextureDesc Describe(RenderTextureDescriptor picture) {
                float share = rows > 0 ? (float)rows / picture.height : 1.0f / divisor;
                return new TextureDesc(width > 0 ? width : Mathf.Max(Mathf.RoundToInt(picture.width * share), 1),
                                       width > 0 ? height : Mathf.Max(Mathf.RoundToInt(picture.height * share), 1)) {
                    name = sampler,
                    colorFormat = GraphicsFormat.R16G16B16A16_SFloat,
                    filterMode = FilterMode.Bilinear,
                    wrapMode = TextureWrapMode.Clamp,
                };
            }
        }

        class Draw {
            public readonly MaterialPropertyBlock block = new MaterialPropertyBlock();
            public Material material;
            public int index;
            public TextureHandle picture;
            public TextureHandle[] drawn;
        }

        class Chain : ScriptableRenderPass {
            public Material material;
            readonly TextureHandle[] drawn = new TextureHandle[Steps.Length];

            public override void RecordRenderGraph(RenderGraph graph, ContextContainer frame) {
                UniversalResourceData resources = frame.Get<UniversalResourceData>();
                if (resources.isActiveTargetBackBuffer)
                    return;
                TextureHandle picture = resources.activeColorTexture;
                RenderTextureDescriptor size = frame.Get<UniversalCameraData>().cameraTargetDescriptor;
                for (int i = 0; i < Steps.Length; i++) {
                    drawn[i] = graph.CreateTexture(i < Steps.Length - 1 ? Steps[i].Describe(size) : graph.GetTextureDesc(picture));
                    Draw draw;
                    using (var builder = graph.AddRasterRenderPass<Draw>("${name}", out draw)) {
                        draw.material = material;
                        draw.index = i;
                        draw.picture = picture;
                        draw.drawn = drawn;
                        builder.UseTexture(picture);
                        @if any.depth
                        builder.UseTexture(resources.cameraDepthTexture);
                        @end
                        for (int earlier = 0; earlier < i; earlier++)
                            builder.UseTexture(drawn[earlier]);
                        builder.SetRenderAttachment(drawn[i], 0);
                        builder.SetRenderFunc<Draw>((each, context) => Execute(each, context));
                    }
                }
                resources.cameraColor = drawn[Steps.Length - 1];
            }

            static void Execute(Draw draw, RasterGraphContext context) {
                draw.block.Clear();
                draw.block.SetTexture("limn_scene_texture", draw.picture);
                for (int earlier = 0; earlier < draw.index; earlier++)
                    draw.block.SetTexture(Steps[earlier].sampler, draw.drawn[earlier]);
                context.cmd.DrawProcedural(Matrix4x4.identity, draw.material, draw.index, MeshTopology.Triangles, 3, 1, draw.block);
            }
        }
    }
}
