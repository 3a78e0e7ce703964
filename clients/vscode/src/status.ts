// The status bar item: the band and total of the document in front.

import { commands, Disposable, StatusBarAlignment, window, workspace } from "vscode";

export interface Status {
  summary: string;
  findings: number;
  provisional: boolean;
  modelFailure: string | null;
}

export class StatusBar implements Disposable {
  private readonly item = window.createStatusBarItem("tell.status", StatusBarAlignment.Right);
  private readonly statuses = new Map<string, Status | null>();
  private trouble: string | undefined;
  private readonly listeners = Disposable.from(
    window.onDidChangeActiveTextEditor(() => this.draw()),
    workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
  );

  constructor(private readonly wantsServer: () => boolean) {
    this.item.name = "TELL";
  }

  update(uri: string, status: Status | null): void {
    this.statuses.set(uri, status);
    this.draw();
  }

  /** The server has started or stopped. `trouble` says why it is not running. */
  reset(trouble?: string): void {
    this.statuses.clear();
    this.trouble = trouble;
    this.draw();
  }

  dispose(): void {
    this.item.dispose();
    this.listeners.dispose();
  }

  private draw(): void {
    const status = this.statuses.get(window.activeTextEditor?.document.uri.toString() ?? "");
    void commands.executeCommand("setContext", "tell.checked", Boolean(status));
    if (status) {
      const findings = `${status.findings} finding${status.findings === 1 ? "" : "s"}. Click for the arithmetic.`;
      const models = status.provisional ? "The models are still reading." : status.modelFailure;
      this.show(`TELL ${status.summary}${status.provisional ? "…" : ""}`, [findings, models], "tell.arithmetic");
    } else if (this.trouble && this.wantsServer()) {
      this.show("$(warning) TELL", [this.trouble, "Click to try again."], "tell.restart");
    } else {
      this.item.hide();
    }
  }

  private show(text: string, tooltip: (string | null)[], command: string): void {
    Object.assign(this.item, { text, tooltip: tooltip.filter(Boolean).join("\n"), command });
    this.item.show();
  }
}
