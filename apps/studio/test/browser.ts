import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const chromiumPath =
  process.env.EDGEWISE_CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

/** A page that fails its test if it throws, opens a dialog, or asks another site for anything. */
export async function openPage(browser: Browser, address: URL, width = 1280): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height: 720 } });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on('request', (request) => {
    if (!request.url().startsWith(address.origin)) faults.push(`request: ${request.url()}`);
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address.href);
  return page;
}

/** Waits until the visible view has finished its work. EDGEWISE_SCREENSHOTS names a folder for a picture of it. */
export async function settled(page: Page, picture?: string): Promise<void> {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  await page.waitForSelector('section:not([hidden]):not(:has([aria-busy=true])) > .view');
  const folder = process.env.EDGEWISE_SCREENSHOTS;
  if (folder && picture) await page.screenshot({ path: join(folder, `${picture}.png`), fullPage: true });
}
