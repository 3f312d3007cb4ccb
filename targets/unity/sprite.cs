@include limn:targets/common/banner.txt
using UnityEngine;

/// <summary>Tells ${name}.shader which part of its texture the sprite shows.</summary>
[ExecuteAlways, RequireComponent(typeof(SpriteRenderer))]
public sealed class ${name}_sprite : MonoBehaviour
{
    static readonly int Region = Shader.PropertyToID("limn_region"), Sides = Shader.PropertyToID("limn_sides");

    SpriteRenderer view;
    MaterialPropertyBlock values;
    Sprite shown;
    Vector2 flips;

    void OnEnable()
    {
        view = GetComponent<SpriteRenderer>();
        values = new MaterialPropertyBlock();
        shown = null;
    }

    /// <summary>Gives this sprite alone a value, such as how far an effect has got.</summary>
    public void SetFloat(string key, float value)
    {
        view.GetPropertyBlock(values);
        values.SetFloat(key, value);
        view.SetPropertyBlock(values);
    }

    void LateUpdate()
    {
#if UNITY_2023_1_OR_NEWER
        Vector2 flipped = Vector2.one; // the shader flips the quad after it has grown
#else
        Vector2 flipped = new Vector2(view.flipX ? -1 : 1, view.flipY ? -1 : 1);
#endif
        if (view.sprite == null || (view.sprite == shown && flipped == flips))
            return;
        shown = view.sprite;
        flips = flipped;
        Vector2 low = Vector2.one, high = Vector2.zero, texels = new Vector2(shown.texture.width, shown.texture.height);
        foreach (Vector2 corner in shown.uv)
        {
            low = Vector2.Min(low, corner);
            high = Vector2.Max(high, corner);
        }
        Vector2 frame = (high - low) * texels, quad = (Vector2)shown.bounds.size * flips;
        view.GetPropertyBlock(values);
        values.SetVector(Region, new Vector4(low.x * texels.x, (1 - high.y) * texels.y, frame.x, frame.y));
        values.SetVector(Sides, new Vector4(quad.x, quad.y, texels.x, texels.y));
        view.SetPropertyBlock(values);

        // Or what it draws outside its frame would go when the frame left the screen.
        float reach = Mathf.Max(frame.x, frame.y, 64) / shown.pixelsPerUnit;
        Vector2 farthest = Vector2.Max(shown.bounds.max, -shown.bounds.min); // however it is flipped
        view.localBounds = new Bounds(Vector3.zero, 2 * (farthest + reach * Vector2.one));
    }

    void OnDisable() => view.ResetLocalBounds();
}
