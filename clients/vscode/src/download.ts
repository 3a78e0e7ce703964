// Asks before the models are downloaded. The server downloads none until it gets the command.

import { commands, ConfigurationTarget, Disposable, StatusBarAlignment, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { executeWithProgress } from "./execute";
import { Statuses } from "./status";

const ABOUT = "TELL works without them, and finds more with them. They come from Hugging Face. Your text stays on this computer.";

export function offerDownload(statuses: Statuses, connect: () => Promise<LanguageClient | undefined>): Disposable {
  // VS Code hides a question after a few seconds. This button stays.
  const button = window.createStatusBarItem("tell.download", StatusBarAlignment.Right);
  Object.assign(button, { name: "TELL's models", tooltip: ABOUT, command: "tell.downloadModels" });
  let asked = false;
  let running = false;

  function draw(): void {
    const size = statuses.of(window.activeTextEditor?.document)?.download;
    if (!size || running) {
      return button.hide();
    }
    button.text = `$(cloud-download) Download models (${size})`;
    button.show();
    if (!asked) {
      asked = true;
      void ask(size);
    }
  }

  async function ask(size: string): Promise<void> {
    const pressed = await window.showInformationMessage(`Download TELL's models (${size})? ${ABOUT}`, "Download", "Not Now", "Never");
    if (pressed === "Download") {
      await download();
    } else if (pressed === "Never") {
      await workspace.getConfiguration("tell").update("models", "off", ConfigurationTarget.Global);
    }
  }

  async function download(): Promise<void> {
    if (!running) {
      running = true;
      draw();
      await executeWithProgress(connect, "TELL", "tell.download", [], download).finally(() => (running = false));
      draw();
    }
  }

  const command = commands.registerCommand("tell.downloadModels", download);
  return Disposable.from(button, command, statuses.onDidChange(draw), window.onDidChangeActiveTextEditor(draw));
}
