// Compiles exports against URP's own includes. LIMN_URP names folders of its packages, with colons between them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { hlslOf, openUrp, pairwise, programsOf } from './urp.mjs';

// These get every pairwise variant of every pass. The rest get one variant of one pass each, in turn.
const THOROUGH = /^(bumps_lit|sway_lit|water_lit|fire|outline|2d_stack)$/;

// For an entry point and a keyword, what the program must then read, and otherwise must not. The last column is the first version that has it.
const READS = [
  ['limn_forward', '_SCREEN_SPACE_OCCLUSION', '_ScreenSpaceOcclusionTexture', 0],
  ['limn_forward', '_LIGHT_LAYERS', 'GetMeshRenderingLayer', 0],
  ['limn_forward', 'PROBE_VOLUMES_L1', '_APVResL0_L1Rx', 60000000],
  ['limn_forward', 'PROBE_VOLUMES_L2', '_APVResL2_0', 60000000],
];

/** Returns the SPIR-V's text, or throws what is wrong. */
function compile(urp, program, variant, stage) {
  const input = hlslOf(urp, program, variant, stage);
  const words = ['--stdin', '-D', '-V', '-Od', '-H', '--amb', '--aml', '-S', stage.slice(0, 4), '-e', program[stage], '-o', path.join(urp.includes, 'last.spv')];
  const { status, stdout } = spawnSync('glslangValidator', words, { input, encoding: 'utf8', maxBuffer: 1 << 28 });
  const line = input.split('\n')[stdout.match(/ERROR: \w+:(\d+)/)?.[1] - 1] ?? '';
  if (status !== 0) throw new Error(`${program[stage]} with ${variant.filter((word) => word !== '_').join(' ')}: ${stdout.match(/ERROR.*/)} in ${line.slice(0, 300)}`);
  return stdout;
}

function checkShader(urp, file, isThorough, turn) {
  const jobs = programsOf(urp, fs.readFileSync(file, 'utf8')).flatMap((program) => pairwise(program).map((variant) => ({ program, variant })));
  // A material's passes share their code, and glslang checks all of it. Those of a screen effect do not.
  const isOwn = ({ program }, i) => program.fragment === 'limn_paint' && program !== jobs[i - 1]?.program;
  const chosen = jobs.filter((job, i) => isThorough || i === turn % jobs.length || isOwn(job, i));
  for (const { program, variant } of chosen)
    for (const stage of ['vertex', 'fragment']) compile(urp, program, variant, stage);
  return `${chosen.length} variants compiled`;
}

function checkKeywords(urp, file) {
  const programs = programsOf(urp, fs.readFileSync(file, 'utf8')), rows = READS.filter((row) => urp.version >= row[3]);
  for (const [entry, keyword, name] of rows) {
    const program = programs.find(({ fragment }) => fragment === entry);
    const reads = (...variant) => {
      const code = compile(urp, program, ['SHADER_API_D3D11', ...variant], 'fragment');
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
  const real = hlslOf(urp, { text: heads, choices: [[], keywords] }, ['SHADER_API_D3D11', ...keywords], 'fragment');
  const ours = hlslOf(urp, { text: stub, choices: [] }, [], 'fragment'), types = (list) => list.split(',').map((each) => each.trim().split(/\s+/).at(-2) ?? '');
  const wanted = [
    ...[...ours.matchAll(/^(\w+) (\w+)\((.*?)\) \{/gm)].map(([, type, name, list]) =>
      `\\b${type} ${name}\\(${types(list).map((each) => each && `\\s*(const |in )*${each} \\w+`).join(',')}(, [^,]+=[^,]+)?\\s*\\)`),
    ...[...ours.matchAll(/(\w+) ((?:\w+, )*\w+);/g)].filter(([, type]) => type !== 'return')
      .flatMap(([, type, names]) => names.split(', ').map((name) => `\\b${type}\\s+${name}\\s*;`)),
  ].filter((pattern) => !new RegExp(pattern).test(real));
  const macros = [...stub.matchAll(/^#define (\w+)/gm)].map(([, name]) => `#ifndef ${name}\n#error URP has no ${name}\n#endif\n`).join('');
  hlslOf(urp, { text: heads + macros, choices: [[], keywords] }, ['SHADER_API_D3D11', ...keywords], 'fragment');
  if (wanted.length) throw new Error(`URP has nothing like ${wanted.join(', ')}`);
  return 'URP declares all that it does';
}

/**
 * Reports on each exported case and pair, for each version of URP.
 * @param {{ root: string, cases: { name: string, post?: string }[], pairs: string[] }} job
 * @param {(ok: boolean, engine: string, name: string, detail: string) => void} report
 */
export function compileForUnity({ root, cases, pairs }, report) {
  for (const [offset, folder] of process.env.LIMN_URP.split(':').entries()) {
    const urp = openUrp(folder, root);
    const attempt = (name, check) => {
      try {
        report(true, `unity ${urp.name}`, name, check());
      } catch (error) {
        report(false, `unity ${urp.name}`, name, error.message);
      }
    };
    const shaders = [...cases.map(({ name, post }) => [name, path.join(root, name, `${post ?? 'shown'}.shader`)]),
      ...cases.flatMap(({ name }) => ['hull', 'hull_2'].map((hull) => [`${name} ${hull}`, path.join(root, name, `shown_${hull}.shader`)])).filter(([, file]) => fs.existsSync(file)),
      ...pairs.map((name) => [name, path.join(root, 'pairs', `${name}.shader`)])];
    attempt('(stub)', () => checkStub(urp));
    for (const [i, [name, file]] of shaders.entries()) {
      attempt(name, () => checkShader(urp, file, THOROUGH.test(name), 7 * i + offset));
      if (name === 'bumps_lit') attempt(`${name} keywords`, () => checkKeywords(urp, file));
    }
  }
}
