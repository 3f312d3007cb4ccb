// The composer as WebAssembly, for a browser or for Node.
import createModule from './limn-composer.js';

/** @returns {Promise<ArrayBuffer | Uint8Array>} */
async function readBinary() {
  const url = new URL('./limn-composer.wasm', import.meta.url);
  if (url.protocol === 'file:') {
    const files = 'node:fs/promises'; // a variable, so that bundlers leave it alone
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  // Vite's dev server, before version 8, moves this script but not the file beside it.
  const response = await fetch(url.href.replace('/node_modules/.vite/deps/', '/node_modules/limn/'));
  if (!response.ok) throw new Error(`limn: cannot fetch ${url}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Resolves to a function that answers a request at once. A mistake is in the answer's `error`.
 * @returns {Promise<(request: object) => any>}
 */
export async function loadComposer() {
  const composer = await createModule({ wasmBinary: await readBinary() });
  return (request) => {
    const bytes = new TextEncoder().encode(`${JSON.stringify(request)}\0`);
    const from = composer._malloc(bytes.length);
    if (from) composer.HEAPU8.set(bytes, from);
    const answer = from && composer._limn_composer_answer(from, 0);
    composer._free(from);
    if (!answer) return { error: 'out of memory', warnings: [] };
    const text = composer.HEAPU8.subarray(answer, composer.HEAPU8.indexOf(0, answer));
    const json = new TextDecoder().decode(text);
    composer._free(answer);
    return JSON.parse(json);
  };
}
