// Takes the manual's picture of VS Code, for tests/editors/screenshots.py.

import { withWorkbench } from "./workbench.mjs";

await withWorkbench("notes.md", { viewport: { width: 980, height: 600 } }, async (code, folder) => {
  // The models may have to be downloaded first.
  code.page.setDefaultTimeout(600_000);
  await code.read(".statusbar-item", /TELL \w+ [+-][\d.]+\s*$/);
  await code.read(".codelens-decoration", "TELL");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.command("Notifications: Clear All Notifications");
  await code.page.waitForTimeout(2000);
  const [x, y] = await code.page.locator(".view-line", { hasText: "pivotal" }).evaluate((line) => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes("pivotal"));
    const range = new Range();
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf("pivotal") + 2);
    range.collapse(true);
    const box = range.getBoundingClientRect();
    return [box.x, box.y + box.height / 2];
  });
  await code.page.mouse.move(x, y, { steps: 3 });
  const hover = await code.read(".monaco-hover", "LLR");
  await code.page.waitForTimeout(1000);
  await code.page.screenshot({ path: `${folder}/vscode.png` });
  return hover;
});
