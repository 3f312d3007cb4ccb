// Prints the types of the built-in effects' parameters, from the composer's own list.
//   node effect-types.mjs FOLDER_OF_THE_COMPOSER
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** @typedef {import('./src/compose.js').Parameter} Parameter */

/** @param {Parameter} param */
function typeOf({ type, color, choices }) {
  if (choices) return choices.map((choice) => `'${choice}'`).join(' | ');
  if (type === 'sampler2D') return 'Texture | `builtin:${string}` | null';
  if (type.startsWith('vec')) return `${color ? 'ColorRepresentation' : 'number'} | Vector${type.at(-1)} | number[]`;
  return type === 'bool' ? 'boolean' : 'number';
}

/** @param {string} text */
const comment = (text) => `/** ${text.replaceAll('*/', '')} */`;

/** @param {Parameter} param */
function declare(param) {
  const range = param.min === undefined || param.choices ? '' : ` From ${param.min} to ${param.max}.`;
  const whole = param.array && param.name.endsWith('_0') ? `    ${param.array}: (${typeOf(param)})[];\n` : '';
  return `${whole}    ${comment(param.help + range)}\n    '${param.name}': ${typeOf(param)};\n`;
}

const { loadComposer } = await import(pathToFileURL(path.join(process.argv[2], 'composer.js')).href);
/** @type {import('./src/compose.js').Catalogue} */
const { effects } = (await loadComposer())({ list: true });
console.log("import type { ColorRepresentation, Texture, Vector2, Vector3, Vector4 } from 'three';\n\nexport interface Effects {");
for (const { name, help, params } of effects)
  console.log(`  ${comment(help)}\n  ${name}: {\n${params.map(declare).join('')}    enabled: boolean;\n  };`);
console.log('}');
