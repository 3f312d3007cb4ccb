// What Emscripten's module gives composer.js.
export default function createModule(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<{
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _limn_composer_answer(request: number, refused: number): number;
}>;
