// Draws each contender in turn, round after round, so that a busy machine slows all alike.
import fs from 'node:fs';
import path from 'node:path';
import { withPage } from '../../tests/engines/browser.mjs';

const TURN_MS = 100, FEWEST_FRAMES = 3;
const [work, ...rest] = process.argv.slice(2);
const rounds = Number(rest.find((word) => /^\d+$/.test(word)) ?? 9), chosen = rest.filter((word) => !/^\d+$/.test(word));
const folders = { 'http://localhost/bench/': import.meta.dirname, 'http://localhost/': work };

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const log = await withPage(work, folders, async (page) => {
  await page.goto(`http://localhost/bench/page.html#${process.env.SIZE ?? '1280x720'}`);
  console.log(await page.evaluate(async () => (globalThis.bench = await import('./contenders.js')).describe()));
  const session = await page.context().browser().newBrowserCDPSession();
  const cpu = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, each) => sum + 1000 * each.cpuTime, 0);
  for (const contest of chosen.length ? chosen : ['near', 'bank', 'detailed', 'screen']) {
    // The first is the scene alone, and the second is limn.
    const { names, title } = await page.evaluate((name) => globalThis.bench.prepare(name), contest);
    const times = names.map(() => ({ wall: [], script: [], cpu: [] }));
    for (const [i, name] of names.entries())
      fs.writeFileSync(path.join(work, `${contest}_${name.replace(/\W+/g, '_')}.png`), await page.evaluate((n) => globalThis.bench.picture(n), i), 'base64');
    const { wall: frameMs } = await page.evaluate((count) => globalThis.bench.time(0, count), FEWEST_FRAMES);
    const frames = Math.max(Math.round(TURN_MS / frameMs), FEWEST_FRAMES);
    for (let round = 0; round < rounds; round++)
      for (const [i, each] of times.entries()) {
        const before = await cpu();
        const { wall, script } = await page.evaluate(([n, count]) => globalThis.bench.time(n, count), [i, frames]);
        each.wall.push(wall);
        each.script.push(script);
        each.cpu.push(((await cpu()) - before) / frames);
      }
    const added = (i, clock) => median(times[i][clock].map((time, round) => time - times[0][clock][round]));
    const rounded = (value) => Number(value.toPrecision(3));
    console.log(title);
    console.table(Object.fromEntries(names.map((name, i) => [name, {
      'frame, ms': rounded(median(times[i].wall)),
      'CPU, ms': rounded(median(times[i].cpu)),
      'script, ms': rounded(median(times[i].script)),
      ...(i > 0 && { 'adds, ms': rounded(added(i, 'wall')), 'adds CPU, ms': rounded(added(i, 'cpu')) }),
      ...(i > 1 && { 'times limn': rounded(added(i, 'wall') / added(1, 'wall')), 'in CPU': rounded(added(i, 'cpu') / added(1, 'cpu')) }),
    }])));
  }
});
process.stderr.write(log);
process.exitCode = /error/i.test(log) ? 1 : 0;
