// The status bar: the band and total of the document in front, and the key to its heat map.

import { commands, Disposable, languages, StatusBarAlignment, window } from "vscode";
import { PROSE } from "./client";
import { NOT_SET_UP, Status, Statuses } from "./status";

export function showStatusBar(statuses: Statuses): Disposable {
  const item = window.createStatusBarItem("tell.status", StatusBarAlignment.Right);
  item.name = "TELL";
  const key = window.createStatusBarItem("tell.heatMapKey", StatusBarAlignment.Left);
  Object.assign(key, { name: "TELL's heat map", command: "tell.toggleHeatMap" });

  function show(text: string, tooltip: string[], command: string): void {
    Object.assign(item, { text, tooltip: tooltip.join("\n"), command });
    item.show();
  }

  function draw(): void {
    const document = window.activeTextEditor?.document;
    const status = statuses.of(document);
    void commands.executeCommand("setContext", "tell.checked", Boolean(status));
    key.text = status?.heatMapKey ?? "";
    key.tooltip = `${key.text}\nClick to hide the heat map.`;
    key[key.text ? "show" : "hide"]();
    if (status) {
      const text = `${status.modelFailure && !status.download ? "$(warning) " : ""}TELL ${status.summary}${status.provisional ? "…" : ""}`;
      show(text, [status.counts, ...aboutModels(status), "Click to see how the total adds up."], "tell.arithmetic");
    } else if (!statuses.trouble || !document || !languages.match(PROSE, document)) {
      item.hide();
    } else if (statuses.trouble === NOT_SET_UP) {
      show("$(cloud-download) Set up TELL", ["This downloads about 100 MB."], "tell.setUp");
    } else {
      show("$(warning) TELL", [statuses.trouble, "Click to try again."], "tell.restart");
    }
  }

  return Disposable.from(item, key, statuses.onDidChange(draw), window.onDidChangeActiveTextEditor(draw));
}

function aboutModels({ provisional, modelFailure }: Status): string[] {
  if (modelFailure) {
    return [`Checked without the models: ${modelFailure}`];
  }
  return provisional ? ["The models are still reading, so the total will change."] : [];
}
