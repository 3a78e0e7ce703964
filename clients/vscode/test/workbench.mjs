// A real VS Code window in a browser, and the things that a writer does in it.

import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE = 90_000;

export async function until(look) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(200)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${look}`);
}

export async function withWorkbench(file, options, work) {
  const [address, folder, executablePath] = process.argv.slice(2);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath, args });
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...options });
  try {
    page.setDefaultTimeout(PATIENCE);
    // No test may need a network.
    await page.route((url) => url.host !== address, (route) => route.abort());
    const payload = JSON.stringify(file ? [["openFile", `vscode-remote://${address}${folder}/${file}`]] : []);
    await page.goto(`http://${address}/?${new URLSearchParams({ folder, payload })}`);
    console.log(JSON.stringify(await work(new Workbench(page, folder), folder)));
  } catch (error) {
    await page.screenshot({ path: `${folder}/failure.png` });
    throw new Error(`See ${folder}/failure.png`, { cause: error });
  } finally {
    await browser.close();
  }
}

class Workbench {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  /** The text of the first thing that fits, once there is one. */
  async read(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    return (await found.innerText()).replaceAll("\u00a0", " ");
  }

  async command(title) {
    await this.pick(`>${title}`, title);
  }

  async open(file) {
    const name = file.split("/").at(-1);
    await this.pick(`${this.folder}/${file}`, name);
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="/${file}"]`).waitFor();
  }

  /** It asks again if the list lacks the extension's commands, or if something took the focus and closed it. */
  async pick(typed, hasText) {
    const row = this.page.locator(".quick-input-list .monaco-list-row", { hasText }).first();
    await until(async () => {
      await this.page.locator(".command-center-center").click();
      return this.page
        .locator(".quick-input-box input")
        .fill(typed, { timeout: 5000 })
        .then(() => row.click({ timeout: 15_000 }))
        .then(() => true, () => this.page.keyboard.press("Escape"));
    });
  }

  /** In the file picker, which has just been opened. */
  async chooseFile(file) {
    await this.read(".quick-input-list .monaco-list-row", "..");
    await this.page.locator(".quick-input-box input").fill(file);
    await this.read(".quick-input-list .monaco-list-row", file.split("/").at(-1));
    await this.page.keyboard.press("Enter");
  }

  /** The text of a notification, once there is one that fits. */
  async notice(hasText) {
    return this.read(".notification-list-item-message", hasText);
  }

  async press(button) {
    await this.page.locator(".notification-list-item .monaco-button", { hasText: button }).first().dispatchEvent("click");
  }

  /** How many of the extension's marks lie behind the text, among those whose style has this property. */
  async shaded(property) {
    return this.page
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .evaluateAll((marks, name) => marks.filter((mark) => !/^0px|, 0\)$/.test(getComputedStyle(mark)[name])).length, property);
  }

  /** The middle of an underline. The text lies over it, so it cannot be pointed at directly. */
  async middleOf(squiggle) {
    for (;;) {
      const box = await this.page.locator(squiggle).first().boundingBox();
      if (box) return [box.x + box.width / 2, box.y + box.height / 2];
    }
  }

  async hover(squiggle, hasText = "LLR") {
    await until(async () => {
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(...(await this.middleOf(squiggle)), { steps: 3 });
      return this.appears(".monaco-hover", hasText);
    });
    return this.read(".monaco-hover", hasText);
  }

  async quickFix(squiggle, title) {
    // The underline can move before the click lands, and the request that the click sets off can cancel the
    // one for the menu. So each try clicks, and asks twice.
    const ask = async () => {
      await this.page.keyboard.press("Control+Period");
      return this.appears(".action-widget", title);
    };
    await until(async () => {
      await this.page.mouse.click(...(await this.middleOf(squiggle)));
      return (await ask()) || (await ask()) || this.page.keyboard.press("Escape");
    });
    const rows = await this.page.locator(".action-widget .monaco-list-row.action").allInnerTexts();
    for (let row = 0; !rows[row].includes(title); row++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }

  /** Whether it does so soon. If not, the caller tries again. */
  async appears(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    return found.waitFor({ timeout: 8000 }).then(() => true, () => false);
  }

  async gone(selector, hasText) {
    await this.page.locator(selector, { hasText }).waitFor({ state: "detached" });
  }

  async save() {
    await this.page.keyboard.press("Control+S");
    await this.gone(".tab.active.dirty");
  }
}
