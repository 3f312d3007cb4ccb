// Runs each check of checks.js in one page, for exports and for the package.
import path from 'node:path';
import { withPage } from '../engines/browser.mjs';

const [work, ...rest] = process.argv.slice(2), SOURCES = ['export', 'package'];
const sources = rest.some((word) => SOURCES.includes(word)) ? SOURCES.filter((each) => rest.includes(each)) : SOURCES;
const pattern = rest.find((word) => !SOURCES.includes(word)) ?? '';
const folders = {
  'http://localhost/tests/': import.meta.dirname, 'http://localhost/package/': path.join(import.meta.dirname, '../../build/npm/package'), 'http://localhost/': work,
};

const log = await withPage(work, folders, async (page) => {
  for (const source of sources) {
    await page.goto('http://localhost/tests/page.html');
    const { failed } = await page.evaluate(async (words) => (await import('./stage.js')).runChecks(...words), [source, pattern]);
    if (failed) process.exitCode = 1;
  }
});
process.stdout.write(log);
if (/SCRIPT ERROR|Shader Error|GL_INVALID/.test(log)) process.exitCode = 1;
