// Opens a page in headless Chromium. Its requests are answered from local folders, with no network.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const types = { '.js': 'text/javascript', '.html': 'text/html' };

/** `folders` maps the start of an address to a folder. Returns what the page logged. */
export async function withPage(work, folders, act) {
  const { chromium } = createRequire(path.join(work, 'package.json'))('playwright-core');
  const browser = await chromium.launch({
    executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim(),
    args: ['--use-gl=angle', '--use-angle=gl-egl', '--enable-gpu', '--ignore-gpu-blocklist', '--disable-gpu-watchdog',
      '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });
  let log = '';
  try {
    const page = await browser.newPage();
    page.on('console', (message) => (log += message.text() + '\n'));
    page.on('pageerror', (error) => (log += `SCRIPT ERROR: ${error.message}\n`));
    await page.route('**', (route) => {
      const url = route.request().url(), start = Object.keys(folders).find((each) => url.startsWith(each));
      const file = start && path.join(folders[start], url.slice(start.length));
      return file && fs.existsSync(file) ? route.fulfill({ path: file, contentType: types[path.extname(file)] }) : route.abort();
    });
    await act(page);
  } finally {
    await browser.close();
  }
  return log;
}
