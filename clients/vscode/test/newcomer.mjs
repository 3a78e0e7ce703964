// Sets the extension up in an empty profile, and prints what it saw for tests/editors/test_setup.py.
// It leaves a picture of each step in the workspace. The file .index there says how the package index behaves.

import { existsSync, globSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { until, withWorkbench } from "./workbench.mjs";

await withWorkbench(undefined, { viewport: { width: 1300, height: 800 } }, async (code, folder) => {
  const seen = {};
  const home = `${folder}/..`;
  const stored = () => readdirSync(`${home}/user/User/globalStorage/tell.tell`);
  const servers = () => stored().filter((name) => name.startsWith("server-"));
  const index = (mode) => writeFileSync(`${folder}/.index`, mode);
  const inWalkthrough = (button) => code.page.locator(".getting-started-step .monaco-button", { hasText: button }).click();
  const underlined = (name) => code.page.locator(`.monaco-editor[data-uri$="${name}"] .squiggly-warning`).first().waitFor();
  async function note(step, looking) {
    // VS Code hides a question after ten seconds, unless the pointer is on it.
    seen[step] = await looking;
    await code.page.mouse.move(1000, 740);
    await code.page.screenshot({ path: `${folder}/${Object.keys(seen).length}-${step}.png` });
  }

  await code.read(".getting-started-step", "Set up TELL");
  await note("steps", code.page.locator(".getting-started-step .step-title").allInnerTexts());

  index("slow");
  await code.open("draft.md");
  await note("offer", code.notice("Set up TELL"));
  await code.press("Set Up");
  await note("progress", code.notice(/downloaded [1-9]/));
  await code.press("Cancel");
  await code.gone(".notification-list-item", "TELL setup");
  // The notice closes at once, before the folder has been removed.
  await until(() => servers().length === 0);
  await note("afterCancel", servers());

  index("refusing");
  await code.command("View: Close Editor");
  await inWalkthrough("Set Up");
  await note("refused", code.notice("failed"));
  index("cut off");
  await code.press("Retry");
  await note("cutOff", code.notice(/failed(?!.*refused)/));
  seen.afterFailures = servers();
  index("fast");
  await code.press("Retry");

  await code.read(".getting-started-step.expanded", "sample");
  await inWalkthrough("Open the Sample");
  await underlined("Untitled-1");
  await note("question", code.notice("models"));
  await code.press("Never");
  await code.gone(".statusbar-item", "Download models");
  await note("installed", stored());

  // An update brings another wheel. This one differs by a comment at the end of the archive.
  const [wheel] = globSync(`${home}/extensions/*/dist/carried/*.whl`);
  writeFileSync(wheel, Buffer.concat([readFileSync(wheel).subarray(0, -2), Buffer.from("\x03\x00new")]));
  index("refusing");
  await code.page.reload();
  await code.open("draft.md");
  await note("updateRefused", code.notice("failed"));
  await underlined("draft.md");
  index("fast");
  await code.press("Retry");
  await until(() => stored().length === 1 && stored()[0] !== seen.installed[0]);
  await underlined("draft.md");
  await note("updated", stored());

  const own = `${home}/user/User/globalStorage/tell.tell/${stored()[0]}/bin/tell`;
  writeFileSync(`${home}/bin/tell`, `#!/bin/sh\n: > '${folder}/ran-'$1\nexec '${own}' "$@"\n`, { mode: 0o755 });
  await code.command("TELL: Restart Server");
  seen.ranTheOneOnThePath = await until(() => existsSync(`${folder}/ran-lsp`));
  return seen;
});
