// Reads, writes and compares pictures. In memory they are RGBA bytes, top row first.
import { execFileSync } from 'node:child_process';

const ffmpeg = (words, input) => execFileSync('ffmpeg', ['-v', 'error', '-y', ...words], { input, maxBuffer: 1 << 30 });

/** Saves what `texel(x, y)` gives, four numbers from 0 to 1, with 8 or 16 bits a channel. */
export function paint(file, width, height, texel, bits = 8) {
  const values = Array.from({ length: width * height }, (_, i) => texel(i % width, Math.floor(i / width))).flat();
  const data = (bits === 8 ? Uint8Array : Uint16Array).from(values, (value) => Math.round(value * (2 ** bits - 1)));
  ffmpeg(['-f', 'rawvideo', '-pix_fmt', bits === 8 ? 'rgba' : 'rgba64le', '-s', `${width}x${height}`, '-i', '-', file], data);
}

export const readPicture = (file) => ffmpeg(['-i', file, '-f', 'rawvideo', '-pix_fmt', 'rgba', '-']);

/** Reads the `count` square pictures that a pattern such as name%d.png stands for. */
export function readAll(pattern, count, size) {
  const bytes = readPicture(pattern), each = 4 * size * size;
  return Array.from({ length: count }, (_, i) => bytes.subarray(i * each, (i + 1) * each));
}

/** Saves each pair of square pictures side by side, numbered from 0. */
export function savePairs(pattern, pairs, size) {
  const rows = pairs.flatMap((pair) => Array.from({ length: size }, (_, y) => pair.map((bytes) => bytes.subarray(4 * size * y, 4 * size * (y + 1)))).flat());
  ffmpeg(['-f', 'rawvideo', '-pix_fmt', 'rgb0', '-s', `${2 * size}x${size}`, '-i', '-', '-start_number', '0', pattern], Buffer.concat(rows));
}

/** Two pictures without the pixels where both show only a grey background. */
export function withoutBackground(pair, grey) {
  const isBare = (bytes, i) => bytes.subarray(i, i + 3).every((value) => Math.abs(value - grey) <= 3);
  return pair.map((bytes) => bytes.filter((_, i) => !pair.every((each) => isBare(each, i & ~3))));
}

const toLight = Array.from({ length: 256 }, (_, byte) => (byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 255 / 12.92));
const XYZ = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]]; // over those of white

/** A square picture in CIELAB, after its light is blurred over 3x3 pixels as an eye blurs it. */
function asSeen(bytes) {
  const size = Math.sqrt(bytes.length / 4), inside = (at) => Math.min(Math.max(at, 0), size - 1);
  const curve = (share) => (share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 4 / 29);
  return Array.from({ length: size * size }, (_, i) => {
    const light = [0, 0, 0];
    for (const down of [-1, 0, 1])
      for (const across of [-1, 0, 1]) {
        const at = 4 * (inside(Math.floor(i / size) + down) * size + inside((i % size) + across));
        for (const k of [0, 1, 2]) light[k] += (toLight[bytes[at + k]] * (2 - Math.abs(down)) * (2 - Math.abs(across))) / 16;
      }
    const [x, y, z] = XYZ.map((row) => curve(row[0] * light[0] + row[1] * light[1] + row[2] * light[2]));
    return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
  });
}

/** CIE94's difference of two CIELAB colours. About 1 can just be seen, side by side. */
function deltaE([l, a, b], [otherL, otherA, otherB]) {
  const chroma = Math.hypot(a, b), duller = chroma - Math.hypot(otherA, otherB);
  const hue = Math.sqrt(Math.max((a - otherA) ** 2 + (b - otherB) ** 2 - duller ** 2, 0));
  return Math.hypot(l - otherL, duller / (1 + 0.045 * chroma), hue / (1 + 0.015 * chroma));
}

/** How unlike two square pictures look: the mean difference, and the one that 99% of pixels are within. */
export function compareAsSeen(a, b) {
  const other = asSeen(b), differences = asSeen(a).map((color, i) => deltaE(color, other[i])).sort((x, y) => x - y);
  return { mean: differences.reduce((sum, each) => sum + each) / differences.length, most: differences[Math.floor(0.99 * differences.length)] };
}

/** The share of pixels that differ by at most `levels` in each colour, and the mean difference. */
export function compare(a, b, levels) {
  let close = 0, sum = 0;
  for (let i = 0; i < a.length; i += 4) {
    const differences = [0, 1, 2].map((k) => Math.abs(a[i + k] - b[i + k]));
    close += Math.max(...differences) <= levels;
    sum += differences[0] + differences[1] + differences[2];
  }
  return { share: close / (a.length / 4), mean: sum / (a.length * 0.75) };
}
