// Does what a writer would do in VS Code, and prints what it saw for tests/editors/test_vscode.py.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { withWorkbench } from "./workbench.mjs";

await withWorkbench("draft.md", {}, async (code, folder) => {
  const { page } = code;
  const seen = {};

  seen.hover = await code.hover(".squiggly-warning");
  seen.lens = await code.read(".codelens-decoration", "TELL");
  seen.status = await code.read(".statusbar-item", "TELL");

  seen.menu = await code.quickFix(".squiggly-warning", "Replace");
  await page.keyboard.press("Control+S");
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
  seen.fixed = readFileSync(`${folder}/draft.md`, "utf8");

  await page.keyboard.press("Control+End");
  await page.keyboard.type("\nAn unsaved yak grazed.");
  await page.locator(".squiggly-info").waitFor();
  await code.command("TELL: Report on the Workspace");
  seen.reportTab = await code.read(".tab", "TELL report");

  await page.locator(".tab", { hasText: "draft.md" }).click();
  await code.quickFix(".squiggly-info", "Turn off house.yak");

  await page.locator(".codelens-decoration a", { hasText: "TELL" }).click();
  seen.arithmetic = await code.read(".view-lines", /Not\sweighed/);

  seen.restricted = await code.read(".statusbar-item", "Restricted Mode");
  seen.ranUntrusted = existsSync(`${folder}/ran`);
  await code.command("Workspaces: Manage Workspace Trust");
  await page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust/ }).first().click();
  for (let tries = 0; tries < 900 && !existsSync(`${folder}/ran`); tries++) await setTimeout(100);
  seen.ranTrusted = existsSync(`${folder}/ran`) && readFileSync(`${folder}/ran`, "utf8");

  writeFileSync(`${folder}/.vscode/settings.json`, JSON.stringify({ "tell.path": "nowhere/tell" }));
  seen.missing = await code.read(".notification-list-item", "not found");
  return seen;
});
