// Uses the quick fixes that change the settings, reloads the window and takes them back. It prints what it saw for
// tests/editors/test_quick_fixes.py.

import { readFileSync } from "node:fs";
import { until, withWorkbench } from "./workbench.mjs";

const UNDERLINE = ".editor-group-container.active :is(.squiggly-warning, .squiggly-info)";

await withWorkbench("weeds.txt", { viewport: { width: 1300, height: 800 } }, async (code, folder) => {
  const seen = {};
  const settings = () => readFileSync(`${folder}/tell.toml`, "utf8");
  const underlines = () => code.page.locator(UNDERLINE).count();
  const picture = (name) => code.page.screenshot({ path: `${folder}/${name}.png` });

  /** The lens moves the text down when it appears, so a click before that would miss. */
  async function fix(file, target, title) {
    const before = settings();
    await code.open(file);
    await code.read(".codelens-decoration", "TELL");
    await code.quickFix(target, title);
    await until(() => settings() !== before);
  }

  for (const [file, title] of [["weeds.txt", "Allow"], ["logs.tex", "Ignore “"], ["NOTES", "Turn off"]]) {
    await fix(file, UNDERLINE, title);
    await code.read(".codelens-decoration", "0 findings");
  }
  seen.changed = settings();

  await code.page.reload();
  await code.open("NOTES");
  await code.read(".statusbar-item", "TELL not weighed");
  await code.command("TELL: Undo Last Change to the Settings File");
  seen.choices = await code.read(".quick-input-list", "on again");
  await picture("choices");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "Turn house.yak on again" }).click();
  await until(underlines);

  await fix("weeds.txt", ".editor-group-container.active .view-line span span", "Stop allowing “rich tapestry”");
  await until(underlines);
  seen.restored = settings();

  await code.open("mixed/passage.md");
  await code.command("View: Focus Problems (Errors, Warnings, Infos)");
  seen.passage = await code.read(".markers-panel .monaco-list-row", "stand out");
  await code.page.getByPlaceholder(/^Filter/).fill("Next step");
  seen.step = await code.read(".markers-panel .monaco-list-row", "Next step");
  await picture("problems");
  return seen;
});
