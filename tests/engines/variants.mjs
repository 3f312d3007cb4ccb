// A lit shader has millions of variants, but a function compiles or not by its own text and the declarations that it names.
// This finds the keywords that can change those, for each declaration, and few variants that hold all their combinations.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/**
 * @typedef {{ place: string, head: string, isFunction: boolean, named: Set<string>, shown: Set<string> }} Declaration
 * `named` has every name that it or an #if around it uses, and `shown` those outside a function's body.
 * @typedef {{ declarations: Declaration[], needs: Map<string, Set<string>> }} Source `needs` has the names that decide what a name means.
 */

const BUILT_IN = /^((half|float|real|u?int|bool|min16\w+?)[\dx]*|static|const|uniform|struct|return|void|(RW)?(Texture\w+|\w*Buffer)|Sampler\w*State)$/;
const namesIn = (text) => text.match(/\b[A-Za-z_]\w*/g) ?? [];
export const linesOf = (text) => text.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '').replace(/\\\r?\n/g, ' ').split('\n');

/** @param {Map<string, Set<string>>} needs @param {string} name @param {Iterable<string>} others */
function addNeeds(needs, name, others) {
  if (!needs.has(name)) needs.set(name, new Set());
  for (const other of others) needs.get(name).add(other);
}

/** @param {{ head: string, isFunction: boolean }} declaration @returns {string[]} */
function declaredBy({ head, isFunction }) {
  const name = head.match(isFunction ? /(\w+)\s*\((?![^[]*\)\s*\])/ : /\bstruct\s+(\w+)/)?.[1];
  if (name) return [name];
  // Variables, or a macro that declares its first argument.
  return [...head.replace(/^\s*[A-Z_\d]+\b/, '').split('=')[0].matchAll(/(\w+)\s*(?=[,;[):]|$)/g)].map(([, each]) => each).filter((each) => !BUILT_IN.test(each) && !/^\d/.test(each));
}

/** Splits lines of code into declarations. */
class Splitter {
  /** @type {Declaration[]} */
  declarations = [];
  /** @type {Declaration | undefined} */
  open;
  depth = 0;

  /** @param {string} line @param {string} place @param {string[]} conditions */
  add(line, place, conditions) {
    for (const part of line.match(/[^{};]*[{};]|[^{};]*[^{};\s]/g) ?? []) {
      const isMacroLine = !this.open && /^\s*[A-Z_\d]+(\(.*\))?$/.test(part);
      const open = (this.open ??= { place, head: '', isFunction: false, named: new Set(), shown: new Set() });
      if (!this.depth || !open.isFunction) open.head += ` ${part.trim()}`;
      this.note([...namesIn(part), ...conditions]);
      const mark = part.at(-1);
      if (mark === '{' && !this.depth++) open.isFunction = /\)[^=]*\{$/.test(open.head);
      if (mark === '}' && this.depth-- === 0) throw new Error(`${place}: its braces cannot be followed`);
      if (this.depth || !(isMacroLine || mark === ';' || (mark === '}' && open.isFunction))) continue;
      this.declarations.push(open);
      this.open = undefined;
    }
  }

  /** @param {string[]} names */
  note(names) {
    for (const name of this.open ? names : []) {
      this.open.named.add(name);
      if (!this.depth || !this.open.isFunction) this.open.shown.add(name);
    }
  }
}

/**
 * Reads a program and all that it may include, down both sides of every #if.
 * @param {string} text @param {string} title @param {string} includes @returns {Source}
 */
export function readSource(text, title, includes) {
  const splitter = new Splitter(), needs = new Map(), isAlwaysIncluded = new Map();
  const include = (file, conditions, isAlways) => {
    const isNew = !isAlwaysIncluded.has(file);
    if (isAlwaysIncluded.get(file) || !fs.existsSync(file)) return;
    addNeeds(needs, file, conditions);
    isAlwaysIncluded.set(file, isAlways);
    if (isNew) read(fs.readFileSync(file, 'utf8'), file, isAlways);
  };
  const read = (code, file, isAlways) => {
    const lines = linesOf(code), branches = [], guards = /^\s*#ifndef (\w+)\s+#define \1\b/.test(lines.join('\n')) ? 1 : 0;
    for (const [number, line] of lines.entries()) {
      const [, directive, rest] = line.match(/^\s*#\s*(\w+)(.*)/) ?? [];
      if (directive?.startsWith('if')) branches.push({ names: [], depth: splitter.depth });
      const conditions = [file, ...branches.flatMap(({ names }) => names)];
      if (!directive) {
        splitter.add(line, `${file}:${number}`, conditions);
      } else if (/^(if|el)/.test(directive)) {
        if (directive.startsWith('el')) branches.at(-1).depthAfter ??= splitter.depth;
        splitter.depth = branches.at(-1).depth;
        branches.at(-1).names.push(...namesIn(rest));
        splitter.note(namesIn(rest));
      } else if (directive === 'endif') {
        splitter.depth = branches.pop().depthAfter ?? splitter.depth;
      } else if (directive === 'define' || directive === 'undef') {
        addNeeds(needs, namesIn(rest)[0], [...namesIn(rest), ...conditions]);
      } else if (directive === 'error' || directive === 'warning') {
        splitter.declarations.push({ place: `${file}:${number}`, head: '', isFunction: false, named: new Set(conditions), shown: new Set() });
      } else if (directive.startsWith('include')) {
        const name = rest.match(/"(.*)"/)?.[1] ?? 'none';
        include(path.join(name.startsWith('Packages/') ? includes : path.dirname(file), name), conditions, isAlways && branches.length <= guards);
      }
    }
  };
  read(text, title, true);
  if (splitter.depth) throw new Error(`${splitter.open.place}: its braces cannot be followed`);
  for (const each of splitter.declarations) for (const name of declaredBy(each)) addNeeds(needs, name, each.shown);
  return { declarations: splitter.declarations, needs };
}

/**
 * For each declaration, the indices of the choices that can change it.
 * @param {Source} source @param {string[][]} choices The macros that each choice defines. @returns {number[][]}
 */
export function choicesOf({ declarations, needs }, choices) {
  const users = new Map();
  for (const [name, others] of needs) for (const other of others) addNeeds(users, other, [name]);
  const reached = choices.map((macros) => {
    const names = new Set(macros);
    for (const name of names) for (const user of users.get(name) ?? []) names.add(user);
    return names;
  });
  return declarations.map(({ named }) => [...choices.keys()].filter((i) => [...named].some((name) => reached[i].has(name))));
}

/**
 * Variants among which each group of choices has every one of its combinations.
 * @param {string[][]} choices @param {number[][]} groups @returns {string[][]}
 */
export function cover(choices, groups) {
  const distinct = [...new Map(groups.map((group) => [`${group}`, group])).values()];
  const wanted = distinct.filter((group) => !distinct.some((other) => other !== group && group.every((i) => other.includes(i)))).map((group) => (
    { group, missing: group.reduce((tuples, i) => tuples.flatMap((tuple) => choices[i].map((word) => [...tuple, word])), [[]]) }));
  const variants = [];
  while (wanted.sort((a, b) => b.missing.length - a.missing.length)[0]?.missing.length) {
    const variant = [];
    for (const { group, missing } of wanted) {
      const found = missing.findIndex((tuple) => group.every((i, k) => (variant[i] ?? tuple[k]) === tuple[k]));
      if (found >= 0) missing.splice(found, 1)[0].forEach((word, k) => (variant[group[k]] = word));
    }
    variants.push(choices.map((words, i) => variant[i] ?? words[variants.length % words.length]));
  }
  return variants;
}

/**
 * A digest of each declaration in preprocessed code, with all that it sees of the others. Its value is the declaration's start.
 * @param {string} code @returns {Map<string, string>}
 */
export function formsOf(code) {
  const meanings = new Map(), forms = new Map();
  const digest = (text) => hash('sha1', text + namesIn(text).map((name) => meanings.get(name)).join(''));
  let start = 0, depth = 0;
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    depth += { '{': 1, '}': -1, ';': 0 }[mark];
    if (depth) continue;
    const text = code.slice(start, index + 1).trim().replace(/\s+/g, ' '), isFunction = /^[^{=]*\([^{]*\{/.test(text);
    const head = isFunction ? text.slice(0, text.indexOf('{')) : text, meaning = digest(head);
    forms.set(digest(text), text.slice(0, 80));
    // Each variable of a buffer is a declaration of its own.
    for (const part of text.startsWith('cbuffer') ? text.split(/(?<=[{;])/) : [head])
      for (const name of declaredBy({ head: part, isFunction })) meanings.set(name, (meanings.get(name) ?? '') + (part === head ? meaning : digest(part)));
    start = index + 1;
  }
  return forms;
}
