// Compiles exports against URP's own includes. LIMN_URP names folders of its packages, with colons between them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { hlslOf, keywordsOf, macrosOf, openUrp, programsOf } from './urp.mjs';
import { choicesOf, cover, formsOf, linesOf, readSource } from './variants.mjs';

const D3D_PIXELS = ['SHADER_API_D3D11', 'SHADER_STAGE_FRAGMENT'], DRAWN_BY_LOT = 60;

// For an entry point and a keyword, what the program must then read, and otherwise must not. The last column is the first version that has it.
const READS = [
  ['limn_forward', '_SCREEN_SPACE_OCCLUSION', '_ScreenSpaceOcclusionTexture', 0],
  ['limn_forward', '_LIGHT_LAYERS', 'GetMeshRenderingLayer', 0],
  ['limn_forward', 'PROBE_VOLUMES_L1', '_APVResL0_L1Rx', 60000000],
  ['limn_forward', 'PROBE_VOLUMES_L2', '_APVResL2_0', 60000000],
];

/** Returns the HLSL and what glslang printed, or throws what is wrong. */
function compile(urp, program, variant, ...options) {
  const input = hlslOf(urp, program, variant), stage = variant.includes('SHADER_STAGE_VERTEX') ? 'vertex' : 'fragment';
  const words = ['--stdin', '-D', '-V', '-Od', ...options, '--amb', '--aml', '-S', stage.slice(0, 4), '-e', program[stage], '-o', path.join(urp.includes, 'last.spv')];
  const { status, stdout } = spawnSync('glslangValidator', words, { input, encoding: 'utf8', maxBuffer: 1 << 28 });
  const line = input.split('\n')[stdout.match(/ERROR: \w+:(\d+)/)?.[1] - 1] ?? '';
  if (status !== 0) throw new Error(`${program[stage]} with ${variant.filter((word) => word !== '_').join(' ')}: ${stdout.match(/ERROR.*/)} in ${line.slice(0, 300)}`);
  return { input, stdout };
}

/** What a text asks of URP: its directives, and the names that have a capital, as all of URP's do and none of limn's. */
function usesOf(text) {
  return new Set(linesOf(text).flatMap((line) => (/^\s*#/.test(line) ? [line.trim()] : line.match(/\b(?!limn_|fx_|\d)\w*[A-Z]\w*|\b(limn_read\w*|unity_\w+)/g) ?? [])));
}

/** Variants that hold every form of each declaration, but for those in `covered`, to which it adds. */
function variantsFor(urp, program, title, covered) {
  const { choices, text, vertex, fragment } = program, source = readSource(text, title, urp.includes);
  // These are the same in each variant of one program, and differ between programs.
  const fixed = [...keywordsOf(program).map((word) => `${word}_KEYWORD_DECLARED`), ...[...text.matchAll(/#define (_\w+)/g)].map(([, name]) => name)];
  const macros = [...choices.map((words) => words.flatMap(macrosOf)), ...fixed.map((name) => [name])];
  const groups = choicesOf(source, macros).flatMap((group, i) => {
    const { place, head } = source.declarations[i], key = `${place} ${head} ${group.map((k) => macros[k])}`;
    const own = group.filter((k) => k < choices.length);
    // An entry point is made into SPIR-V only in its own stage.
    if (new RegExp(`\\b(${vertex}|${fragment})\\(`).test(head)) return [[...new Set([0, 1, ...own])]];
    return covered.has(key) ? [] : (covered.add(key), [own]);
  });
  return cover(choices, groups);
}

/** Tests variantsFor itself: a variant drawn by lot must hold nothing that was not compiled. */
function checkByLot(urp, program, forms) {
  let lot = 1;
  for (let i = 0; i < DRAWN_BY_LOT; i++) {
    const variant = program.choices.map((words) => words[((lot = (lot * 48271) % 2147483647) >> 8) % words.length]);
    for (const [form, start] of formsOf(hlslOf(urp, program, variant)))
      if (!forms.has(form)) throw new Error(`with ${variant.join(' ')}, this was never compiled: ${start}`);
  }
}

/**
 * A pass that asks something new of URP is compiled in every form, and the first of all is also checked by lot.
 * Any other shader is compiled in the variant whose turn it is.
 */
function checkShader(urp, file, turn, { uses, covered }) {
  let compiled = 0, standFor = 0;
  for (const [i, program] of programsOf(urp, fs.readFileSync(file, 'utf8')).entries()) {
    const own = [...usesOf(i ? program.own : program.text)], isFirst = !uses.size;
    if (own.some((use) => !uses.has(use))) {
      const forms = new Set();
      for (const variant of variantsFor(urp, program, `${file} ${i}`, covered)) {
        const { input } = compile(urp, program, variant);
        for (const form of isFirst ? formsOf(input).keys() : []) forms.add(form);
        compiled++;
      }
      if (isFirst) checkByLot(urp, program, forms);
      own.forEach((use) => uses.add(use));
      standFor += program.choices.reduce((product, words) => product * words.length, 1);
    } else if (i === 0 || program.fragment === 'limn_paint') {
      // A material's passes share their code, and glslang checks all of it. Those of a screen effect do not.
      compile(urp, program, program.choices.map((words, k) => words[(turn + k) % words.length]));
      compiled++;
    }
  }
  return `${compiled} compiled${standFor ? `, which stand for ${standFor} variants of its new passes` : ''}`;
}

function checkKeywords(urp, file) {
  const programs = programsOf(urp, fs.readFileSync(file, 'utf8')), rows = READS.filter((row) => urp.version >= row[3]);
  for (const [entry, keyword, name] of rows) {
    const program = programs.find(({ fragment }) => fragment === entry);
    const reads = (...variant) => {
      const code = compile(urp, program, [...D3D_PIXELS, ...variant], '-H').stdout;
      return new RegExp(`(Load|FunctionCall) \\d+\\(${name}[()]`).test(code);
    };
    if (!program.choices.flat().includes(keyword) || !reads(keyword) || reads()) throw new Error(`${keyword} does not decide whether it reads ${name}`);
  }
  return `${rows.length} keywords take effect`;
}

/** Each declaration in the stub, as a use that compiles only if URP has the same. */
function checkStub(urp) {
  const stub = fs.readFileSync(new URL('stubs/urp.hlsl', import.meta.url), 'utf8');
  const heads = ['Core', 'Lighting', 'DeclareOpaqueTexture', 'DeclareDepthTexture']
    .map((name) => `#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/${name}.hlsl"\n`).join('');
  const keywords = [urp.version < 60010000 ? '_FORWARD_PLUS' : '_CLUSTER_LIGHT_LOOP', ...(urp.version < 60000000 ? [] : ['PROBE_VOLUMES_L1'])];
  const real = hlslOf(urp, { text: heads, choices: [[], [], keywords] }, [...D3D_PIXELS, ...keywords]);
  const ours = hlslOf(urp, { text: stub, choices: [] }, []), types = (list) => list.split(',').map((each) => each.trim().split(/\s+/).at(-2) ?? '');
  const wanted = [
    ...[...ours.matchAll(/^(\w+) (\w+)\((.*?)\) \{/gm)].map(([, type, name, list]) =>
      `\\b${type} ${name}\\(${types(list).map((each) => each && `\\s*(const |in )*${each} \\w+`).join(',')}(, [^,]+=[^,]+)?\\s*\\)`),
    ...[...ours.matchAll(/(\w+) ((?:\w+, )*\w+);/g)].filter(([, type]) => type !== 'return')
      .flatMap(([, type, names]) => names.split(', ').map((name) => `\\b${type}\\s+${name}\\s*;`)),
  ].filter((pattern) => !new RegExp(pattern).test(real));
  const macros = [...stub.matchAll(/^#define (\w+)/gm)].map(([, name]) => `#ifndef ${name}\n#error URP has no ${name}\n#endif\n`).join('');
  hlslOf(urp, { text: heads + macros, choices: [[], [], keywords] }, [...D3D_PIXELS, ...keywords]);
  if (wanted.length) throw new Error(`URP has nothing like ${wanted.join(', ')}`);
  return 'URP declares all that it does';
}

/**
 * Reports on each exported case for each version of URP, and on each pair for one of them.
 * @param {{ root: string, cases: { name: string, post?: string }[], pairs: string[] }} job
 * @param {(ok: boolean, engine: string, name: string, detail: string) => void} report
 */
export function compileForUnity({ root, cases, pairs }, report) {
  const shaders = [...cases.map(({ name, post }) => [name, path.join(root, name, `${post ?? 'shown'}.shader`)]),
    ...cases.map(({ name }) => [`${name} hull`, path.join(root, name, 'shown_hull.shader')]).filter(([, file]) => fs.existsSync(file)),
    ...pairs.map((name) => [name, path.join(root, 'pairs', `${name}.shader`)])];
  // Those that ask most go first, so that few others ask anything new.
  const asked = new Map(shaders.map(([, file]) => [file, usesOf(fs.readFileSync(file, 'utf8').match(/HLSLINCLUDE.*/s)[0]).size]));
  shaders.sort(([a, first], [b, second]) => a.startsWith('pair_') - b.startsWith('pair_') || asked.get(second) - asked.get(first));
  const folders = process.env.LIMN_URP.split(':');
  for (const [offset, folder] of folders.entries()) {
    const urp = openUrp(folder, root), done = { uses: new Set(), covered: new Set() };
    const attempt = (name, check) => {
      try {
        report(true, `unity ${urp.name}`, name, check());
      } catch (error) {
        report(false, `unity ${urp.name}`, name, error.message);
      }
    };
    attempt('(stub)', () => checkStub(urp));
    for (const [i, [name, file]] of shaders.entries()) {
      if (!name.startsWith('pair_') || i % folders.length === offset) attempt(name, () => checkShader(urp, file, i + offset, done));
      if (name === 'bumps_lit') attempt(`${name} keywords`, () => checkKeywords(urp, file));
    }
  }
}
