// Shows the report in a tab. A browser could not open the file when the workspace is remote.

import { Uri, ViewColumn, WebviewPanel, window, workspace } from "vscode";

let panel: WebviewPanel | undefined;

export async function showReport(file: Uri): Promise<void> {
  const html = new TextDecoder().decode(await workspace.fs.readFile(file));
  if (!panel) {
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    panel = window.createWebviewPanel("tell.report", "TELL report", ViewColumn.Active, options);
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.webview.html = html;
  panel.reveal();
}
