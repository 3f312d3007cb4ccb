// Stands in for Unity's shader importer: finds a shader's programs and keywords, and makes HLSL for glslang of each variant.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/**
 * @typedef {{ name: string, version: number, includes: string }} Urp
 * @typedef {{ text: string, own: string, vertex: string, fragment: string, choices: string[][] }} Program `own` is the text that no other pass shares.
 * The choices are the platforms, the stages, then each set of keywords, where `_` is none.
 */

const PLATFORMS = {
  SHADER_API_D3D11: ['SHADER_API_DESKTOP'], SHADER_API_VULKAN: ['SHADER_API_DESKTOP'], SHADER_API_METAL: ['SHADER_API_MOBILE'], SHADER_API_GLES3: ['SHADER_API_MOBILE'],
};
const STAGES = ['SHADER_STAGE_VERTEX', 'SHADER_STAGE_FRAGMENT'];
const SHORTHANDS = { fog: '_ FOG_LINEAR FOG_EXP FOG_EXP2', instancing: '_ INSTANCING_ON STEREO_INSTANCING_ON' };

/**
 * Reads a folder of packages, such as a project's Library/PackageCache, and links them into `work` under the names that shaders use.
 * @param {string} folder @param {string} work @returns {Urp}
 */
export function openUrp(folder, work) {
  const includes = fs.mkdtempSync(path.join(work, 'urp'));
  fs.mkdirSync(path.join(includes, 'Packages'));
  for (const name of fs.readdirSync(folder).filter((each) => each.startsWith('com.unity.render-pipelines.')))
    fs.symlinkSync(path.resolve(folder, name), path.join(includes, 'Packages', name.split('@')[0]));
  const { unity } = JSON.parse(fs.readFileSync(path.join(includes, 'Packages/com.unity.render-pipelines.universal/package.json'), 'utf8'));
  const [major, minor] = unity.split('.').map(Number);
  return { name: unity, version: major < 6000 ? major * 100 + minor * 10 : (major + minor) * 10000, includes };
}

/** A #warning stops it. @param {Urp} urp @param {string} text @param {string[]} defines */
function preprocess(urp, text, defines) {
  // As assembler, a macro may hold a stray #, as Unity's do.
  const words = ['-P', '-x', 'assembler-with-cpp', '-undef', '-nostdinc', '-Werror=cpp', `-I${urp.includes}`, ...[`UNITY_VERSION=${urp.version}`, ...defines].map((each) => `-D${each}`)];
  const { status, stdout, stderr } = spawnSync('cpp', words, { input: text, encoding: 'utf8', maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(stderr.match(/.*error.*/)[0]);
  return stdout;
}

/** @param {Urp} urp @param {string} shader @returns {Program[]} */
export function programsOf(urp, shader) {
  const shared = shader.match(/HLSLINCLUDE(.*?)ENDHLSL/s)[1];
  return [...shader.matchAll(/HLSLPROGRAM(.*?)ENDHLSL/gs)].map(([, own]) => {
    const text = shared + own, pragmas = preprocess(urp, text.match(/^ *#(pragma|if|elif|else|endif).*/gm).join('\n').replaceAll('#pragma', 'pragma'), []);
    const choices = [...pragmas.matchAll(/multi_compile_?(\w*)(.*)/g)].map(([, kind, words]) => (SHORTHANDS[kind] ?? words).trim().split(' '));
    const [vertex, fragment] = ['vertex', 'fragment'].map((stage) => pragmas.match(`pragma ${stage} (\\w+)`)[1]);
    return { text, own, vertex, fragment, choices: [Object.keys(PLATFORMS), STAGES, ...choices] };
  });
}

/** glslang has one kind of float, so of the functions that then have the same parameters, only the first is kept. @param {string} code */
function withOneFloat(code) {
  const seen = new Set();
  let kept = '', start = 0, depth = 0;
  code = code.replace(/^\s*#.*/gm, '').replace(/\b(min16float|half)(?=[\dx]*\b)/g, 'float').replace(/\b(Texture\w+)_(half|float)\b/g, '$1');
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    depth += { '{': 1, '}': -1, ';': 0 }[mark];
    if (depth) continue;
    const item = code.slice(start, index + 1), [, name, parameters] = item.match(/^[^{(]*?(\w+)\s*\(([^{]*)\)\s*\{/) ?? [];
    const signature = name && name + parameters.split(',').map((each) => each.split('=')[0].trim().split(/\s+/).at(-2));
    if (!seen.has(signature) || name.match(/^(limn|fx)_/)) kept += item;
    if (name) seen.add(signature);
    start = index + 1;
  }
  return kept;
}

/** The macros that one word of a variant defines. @param {string} word */
export const macrosOf = (word) => (word === '_' ? [] : [word, ...(PLATFORMS[word] ?? [])]);

/** @param {Program} program */
export const keywordsOf = ({ choices }) => choices.slice(2).flat().filter((word) => word !== '_');

/** @param {Urp} urp @param {Program} program @param {string[]} variant */
export function hlslOf(urp, program, variant) {
  const declared = keywordsOf(program), on = variant.flatMap(macrosOf);
  const defines = [...on, ...declared.map((word) => `${word}_KEYWORD_DECLARED`),
    'SHADER_TARGET=45', 'UNITY_COMPILER_HLSL', 'UNITY_INSTANCED_SH', 'UNITY_INSTANCED_RENDERING_LAYER',
    'UNITY_BUILTINS_WITH_WORLDTOOBJECTARRAYArray=unity_Builtins0Array']; // Unity expands a name before it pastes it, and cpp does not
  // Shaders may test a keyword with `if`, as well as with `#if`.
  const off = declared.filter((word) => !on.includes(word)).map((word) => `static const bool ${word} = false;\n`).join('');
  // glslang cannot put a StructuredBuffer in a struct, as the probe volumes do.
  return off + withOneFloat(preprocess(urp, program.text, defines)).replace(/\bStructuredBuffer(?=<(u?int|float)\d?>)/g, 'Buffer');
}
