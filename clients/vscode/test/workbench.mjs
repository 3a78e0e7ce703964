// A real VS Code window in a browser, and the things that a writer does in it.

import { chromium } from "playwright-core";

export async function withWorkbench(file, options, work) {
  const [address, folder, executablePath] = process.argv.slice(2);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...options });
  try {
    page.setDefaultTimeout(90_000);
    // The workbench would fetch the frame around a webview from a CDN. No test may need a network.
    await page.route((url) => url.host !== address, (route) => route.abort());
    const payload = JSON.stringify([["openFile", `vscode-remote://${address}${folder}/${file}`]]);
    await page.goto(`http://${address}/?${new URLSearchParams({ folder, payload })}`);
    console.log(JSON.stringify(await work(new Workbench(page), folder)));
  } catch (error) {
    await page.screenshot({ path: `${folder}/failure.png` });
    throw new Error(`See ${folder}/failure.png`, { cause: error });
  } finally {
    await browser.close();
  }
}

class Workbench {
  constructor(page) {
    this.page = page;
  }

  /** The text of the first thing that fits, once there is one. */
  async read(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    return (await found.innerText()).replaceAll("\u00a0", " ");
  }

  async command(title) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** The middle of an underline. The text lies over it, so it cannot be pointed at directly. */
  async middleOf(squiggle) {
    for (;;) {
      const box = await this.page.locator(squiggle).first().boundingBox();
      if (box) return [box.x + box.width / 2, box.y + box.height / 2];
    }
  }

  async hover(squiggle) {
    await this.page.mouse.move(...(await this.middleOf(squiggle)), { steps: 3 });
    return this.read(".monaco-hover", "LLR");
  }

  async quickFix(squiggle, title) {
    await this.page.mouse.click(...(await this.middleOf(squiggle)));
    await this.page.keyboard.press("Control+Period");
    const menu = await this.read(".action-widget", title);
    const rows = await this.page.locator(".action-widget .monaco-list-row.action").allInnerTexts();
    for (let row = 0; !rows[row].includes(title); row++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
    await this.page.locator(squiggle).waitFor({ state: "detached" });
    return menu;
  }
}
