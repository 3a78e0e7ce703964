// Does what a writer would do in VS Code, and prints what it saw for tests/editors/test_vscode.py.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { until, withWorkbench } from "./workbench.mjs";

const seen = { failures: [] };

/** No document is open yet. */
async function followALinkInTheReport(code) {
  await code.command("TELL: Report on the Workspace");
  const report = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  const scrolled = () => report.locator("body").evaluate(() => scrollY);
  await report.locator('nav a[href="#files"]').click();
  seen.scrolledBefore = await until(scrolled);
  await code.open("types/SKILL.md");
  await code.page.locator(".tab", { hasText: "TELL report" }).click();
  seen.scrolledAfter = await scrolled();

  await report.locator('a[data-path="draft.md"][data-line="3"]').first().dispatchEvent("click");
  await code.read(".tab.active", "draft.md");
  seen.linkedPlace = await code.read(".statusbar-item", /Ln \d/);
  await code.command("View: Close All Editor Groups");
}

async function openEachType(code, folder) {
  seen.checked = [];
  for (const name of readdirSync(`${folder}/types`)) {
    await code.open(`types/${name}`);
    await code.page.locator(`.monaco-editor[data-uri$="/${name}"] .squiggly-warning`).waitFor();
    seen.checked.push(name);
  }
}

async function seeAPassage(code) {
  await code.open("mixed/passage.md");
  seen.passageLens = await code.read(".codelens-decoration", "Lines");
  seen.barredLines = await until(() => code.shaded("borderLeftWidth"));
}

async function fixADraft(code, folder) {
  await code.open("draft.md");
  seen.hover = await code.hover(".squiggly-warning");
  seen.lens = await code.read(".codelens-decoration", "TELL");
  seen.status = await code.read(".statusbar-item", "TELL");
  await code.quickFix(".squiggly-warning", "Replace");
  await code.gone(".squiggly-warning");
  await code.save();
  seen.fixed = readFileSync(`${folder}/draft.md`, "utf8");

  await code.page.keyboard.press("Control+End");
  await code.page.keyboard.type("\nAn unsaved yak grazed.");
  await code.page.locator(".squiggly-info").waitFor();
  await code.command("TELL: Report on the Workspace");
  await code.read(".tab", "TELL report");
  const report = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  seen.report = await report.locator("body", { hasText: "grazed" }).textContent();

  await code.open("draft.md");
  await code.page.locator(".codelens-decoration a", { hasText: "TELL" }).click();
  seen.arithmetic = await code.read(".view-lines", /Not\sweighed/);
}

async function changeTheSettings(code, folder) {
  const settings = () => readFileSync(`${folder}/tell.toml`, "utf8");
  await code.open("draft.md");
  await code.quickFix(".squiggly-info", "Turn off house.yak");
  await code.notice("turned off");
  seen.turnedOff = settings();
  await code.press("Undo");
  await code.notice("undid");
  seen.undone = settings();

  await code.open("tell.toml");
  await code.page.keyboard.type("# Not saved yet.\n");
  await code.open("draft.md");
  await code.quickFix(".squiggly-info", "Allow");
  await code.notice("when you save");
  await code.open("tell.toml");
  await code.save();
  seen.savedSettings = settings();

  writeFileSync(`${folder}/tell.toml`, `alow = []\n${seen.savedSettings}`);
  seen.fault = await code.hover(".squiggly-error", "alow");
  writeFileSync(`${folder}/tell.toml`, seen.savedSettings);
  await code.gone(".squiggly-error");
}

/** The file .hub says how the hub behaves. Until it exists, the hub refuses connections. */
async function downloadTheModels(code, folder) {
  await code.open("scored/river.md");
  seen.question = await code.notice("Download TELL's models");
  await code.press("Download");
  seen.refused = await code.notice("download failed");
  writeFileSync(`${folder}/.hub`, "cut off");
  await code.press("Retry");
  seen.cutOff = await code.notice("connection was dropped");

  writeFileSync(`${folder}/.hub`, "slow");
  await code.press("Retry");
  seen.slow = await code.notice("downloading");
  seen.hoverWhileDownloading = await code.hover(".squiggly-warning");
  await code.page.screenshot({ path: `${folder}/downloading.png` });
  await code.press("Cancel");
  await code.gone(".notification-list-item", "downloading");

  writeFileSync(`${folder}/.hub`, "fast");
  await code.page.locator(".statusbar-item", { hasText: "Download models" }).click();
  await code.read(".statusbar-item:not(:has(.codicon))", /TELL \w+ [+-][\d.]+\s*$/);
  seen.errorsAfterCancel = await code.page.locator(".monaco-dialog-box, .notification-list-item .codicon-error").count();
  seen.hoverWithModels = await code.hover(".squiggly-warning", "Perplexity");

  await code.command("TELL: Toggle Heat Map");
  await until(() => code.shaded("backgroundColor"));
  seen.heatMapKey = await code.read(".statusbar-item", "Heat map");
  await code.page.screenshot({ path: `${folder}/heat-map.png` });
  await code.page.locator(".statusbar-item", { hasText: "Heat map" }).click();
  await until(async () => !(await code.shaded("backgroundColor")));
}

/** While the file .hold exists, the report waits before it reads one of the files. */
async function cancelAReport(code, folder) {
  writeFileSync(`${folder}/.hold`, "");
  await code.command("TELL: Report on the Workspace");
  seen.reportProgress = await code.notice(/checked \d+ of/);
  await code.command("TELL: Report on the Workspace");
  seen.secondReport = await code.notice("already");
  await code.press("Cancel");
  await code.gone(".notification-list-item", /checked \d+ of/);
  rmSync(`${folder}/.hold`);
}

async function chooseTheProgram(code, folder) {
  seen.restricted = await code.read(".statusbar-item", "Restricted Mode");
  seen.ranUntrusted = existsSync(`${folder}/ran`);
  await code.command("Workspaces: Manage Workspace Trust");
  await code.page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ }).first().click();
  seen.ranTrusted = await until(() => existsSync(`${folder}/ran`) && readFileSync(`${folder}/ran`, "utf8"));

  const choose = (program) => writeFileSync(`${folder}/.vscode/settings.json`, JSON.stringify({ "tell.path": program }));
  choose("nowhere/tell");
  seen.missing = await code.notice("no program");
  await code.press("Set Path");
  writeFileSync(`${folder}/tools/other`, "#!/bin/sh\n", { mode: 0o755 });
  await code.chooseFile(`${folder}/tools/other`);
  seen.wrongProgram = await code.notice("another program");
}

await withWorkbench(undefined, { viewport: { width: 1300, height: 800 } }, async (code, folder) => {
  const jobs = [followALinkInTheReport, openEachType, seeAPassage, fixADraft, changeTheSettings, cancelAReport, downloadTheModels, chooseTheProgram];
  for (const job of jobs) {
    // VS Code is slow to start, so one job that fails does not cost the others their results.
    await job(code, folder).catch(async (error) => {
      await code.page.screenshot({ path: `${folder}/${job.name}.png` });
      seen.failures.push(`See ${folder}/${job.name}.png. ${error.stack}`);
    });
  }
  return seen;
});
