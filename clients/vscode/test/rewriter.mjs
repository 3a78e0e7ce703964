// Asks for rewrites in VS Code, and prints what it saw for tests/editors/test_rewrites.py.
// The mock model makes the file .asked when it gets a request, and answers once the file .answer exists.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { until, withWorkbench } from "./workbench.mjs";

await withWorkbench("draft.md", {}, async (code, folder) => {
  const seen = {};
  const keys = code.page.keyboard;
  const answer = () => writeFileSync(`${folder}/.answer`, "");
  const diff = code.page.locator(".monaco-diff-editor");

  async function ask(how) {
    [".asked", ".answer"].forEach((name) => rmSync(`${folder}/${name}`, { force: true }));
    await how();
    await until(() => existsSync(`${folder}/.asked`));
  }
  const byQuickFix = () => code.quickFix(".squiggly-warning", "Suggest a rewrite");

  async function saved() {
    await code.page.locator(".tab", { hasText: "draft.md" }).click();
    await code.save();
    return readFileSync(`${folder}/draft.md`, "utf8");
  }

  await code.page.locator(".squiggly-warning").waitFor();
  await code.command("View: Toggle Primary Side Bar Visibility");
  await ask(byQuickFix);
  seen.waiting = await code.notice("waiting for your model");
  await code.press("Cancel");
  await code.gone(".notification-list-item", "TELL rewrite");
  seen.noticesAfterCancel = await code.page.locator(".notification-list-item", { hasText: "TELL" }).count();

  await ask(byQuickFix);
  await keys.press("End");
  await keys.type(" We waved.");
  answer();
  seen.dropped = await code.notice("dropped");
  seen.afterEditInside = await saved();
  await code.command("Notifications: Clear All Notifications");

  await ask(() => code.command("TELL: Suggest a Rewrite"));
  answer();
  await diff.waitFor();
  await code.page.locator(".notification-list-item a", { hasText: "Refuse" }).click();
  await diff.waitFor({ state: "detached" });
  seen.afterRefusal = await saved();
  await code.command("Notifications: Clear All Notifications");

  await ask(byQuickFix);
  await keys.press("Control+Home");
  await keys.type("A yak came first.\n\n");
  await code.page.locator(".squiggly-info").waitFor();
  answer();
  seen.diff = await code.read(".monaco-diff-editor", /zeebra/);
  seen.note = await code.notice("A model wrote this");
  await code.page.waitForTimeout(1000);
  await code.page.screenshot({ path: `${folder}/rewrite.png` });
  await diff.click();
  await code.page.locator('.editor-actions [aria-label*="Accept the Rewrite"]').click();
  await diff.waitFor({ state: "detached" });
  await code.gone(".notification-list-item", "A model wrote this");
  seen.noticesAfterAcceptance = await code.page.locator(".notification-list-item", { hasText: "Refuse" }).count();
  seen.afterAcceptance = await saved();
  return seen;
});
