// Renames a word in VS Code, and prints what it saw for tests/editors/test_rename.py.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { until, withWorkbench } from "./workbench.mjs";

await withWorkbench("draft.md", {}, async (code, folder) => {
  const seen = {};
  const keys = code.page.keyboard;
  // Three processes start, and one loads a model.
  code.page.setDefaultTimeout(300_000);
  const read = (name) => (existsSync(`${folder}/${name}`) ? readFileSync(`${folder}/${name}`, "utf8") : "");
  const files = () => Object.fromEntries(["draft.md", "other.md", "tell.toml"].map((name) => [name, read(name)]));

  async function goTo(place) {
    await keys.press("Control+G");
    await code.page.locator(".quick-input-box input").fill(`:${place}`);
    await keys.press("Enter");
  }

  async function startRename(place) {
    await goTo(place);
    await keys.press("F2");
    const box = code.page.locator(".rename-box input").filter({ visible: true });
    await box.waitFor();
    return box;
  }

  await code.read(".codelens-decoration", "TELL");
  seen.heading = await (await startRename("1:8")).inputValue();
  await keys.press("Escape");

  await (await startRename("3:29")).fill("shore");
  await keys.press("Enter");
  seen.left = await code.notice("for you");
  await code.page.locator(".bulk-edit-panel .monaco-list-row").first().waitFor();
  await code.command("Notifications: Clear All Notifications");
  await code.page.screenshot({ path: `${folder}/preview.png` });
  await code.page.locator(".bulk-edit-panel .monaco-button", { hasText: "Apply" }).click();
  await until(() => ["draft.md", "other.md", "tell.toml"].every((name) => read(name).includes("shore")));
  seen.renamed = files();

  writeFileSync(`${folder}/later.md`, "The muddy bank is steep.\n");
  await code.open("later.md");
  await code.page.locator(".squiggly-info").first().waitFor();
  seen.flagged = await code.hover(".squiggly-info", "glossary");

  await code.open("draft.md");
  await keys.press("Control+Z");
  await code.page.locator(".tab.dirty", { hasText: "tell.toml" }).waitFor();
  await code.command("File: Save All");
  await until(() => !Object.values(files()).join().includes("shore"));
  seen.undone = files();
  return seen;
});
