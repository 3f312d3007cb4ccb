@if height.moves
(() => {
    const TAU = 2 * Math.PI, IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    /** @type {(x: number) => number} */
    const fract = (x) => x - Math.floor(x);
    /** @type {(value: any, component: number) => number} */
    const numberOf = (value, component) => (typeof value === 'object' ? (value.toArray?.() ?? value)[component] : Number(value));
    @if height.reads
    const pictures = new WeakMap();
    /** A texture's texels, from 0 to 1. @type {(texture: any) => Float32Array} */
    function texelsOf({ image, mipmaps }) {
        let data = image.data ?? mipmaps[0]?.data;
        if (!data) {
            const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(image.width, image.height).getContext('2d'));
            canvas.drawImage(image, 0, 0);
            data = canvas.getImageData(0, 0, image.width, image.height).data;
        }
        /** @type {(bits: number) => number} */
        const fromHalf = (bits) => (bits >> 15 ? -1 : 1) * (bits & 0x7c00 ? 1024 + (bits & 1023) : 2 * (bits & 1023)) * 2 ** ((bits >> 10 & 31) - 25);
        if (data.BYTES_PER_ELEMENT === 1) return Float32Array.from(data, (byte) => Number(byte) / 255);
        return data.BYTES_PER_ELEMENT === 2 ? Float32Array.from(data, fromHalf) : data;
    }
    /** @type {(texture: any, u: number, v: number, channel: number, repeats: boolean) => number} */
    function texelOf(texture, u, v, channel, repeats) {
        if (!pictures.has(texture)) pictures.set(texture, texelsOf(texture));
        const texels = pictures.get(texture), { width, height } = texture.image;
        const x = u * width - 0.5, y = v * height - 0.5, channels = texels.length / (width * height);
        /** @type {(at: number, size: number) => number} */
        const inside = (at, size) => (repeats ? at - Math.floor(at / size) * size : Math.min(Math.max(at, 0), size - 1));
        let sum = 0;
        for (let corner = 0; corner < 4; corner++) {
            const column = Math.floor(x) + (corner & 1), row = Math.floor(y) + (corner >> 1);
            const texel = inside(row, height) * width + inside(column, width);
            sum += (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * texels[channels * texel + Math.min(channel, channels - 1)];
        }
        return sum;
    }
    @end
    /**
     * The surface's height over x and z, where y is the calm level. The sums are the vertex shader's.
     * @type {(uniforms: Record<string, {value: any}>, x: number, y: number, z: number, seconds: number,
     *     windDirection: {x: number, y: number, z: number}, windSpeed: number, worldFromMesh?: ArrayLike<number>) => number}
     */
    return (uniforms, x, y, z, seconds, windDirection, windSpeed, worldFromMesh = IDENTITY) => {
        @insert height_setup
        // Waves move points sideways too, so look for the one that lands here.
        const rest = { x, y, z }, moved = { x, y, z };
        for (let attempt = 0; attempt < 48; attempt++) {
            @insert height_steps
            if (Math.hypot(moved.x - x, moved.z - z) < 0.001) break;
            rest.x -= moved.x - x;
            rest.z -= moved.z - z;
        }
        return moved.y;
    };
})()
@else
(/** @type {unknown} */ _uniforms, /** @type {number} */ _x, /** @type {number} */ y) => y
@end
