// The settings that the server reads. They have the names that tell.toml uses.

import { ConfigurationTarget, Uri, window, workspace } from "vscode";

const KEYS = ["models", "pair", "token_budget", "rules", "allow", "voice", "inlay_hints", "heat_map"];

/** Only what somebody has set. VS Code's defaults would otherwise win over tell.toml. */
export function chosenSettings(scope: Uri | undefined): Record<string, unknown> {
  const settings = workspace.getConfiguration("tell", scope);
  const chosen = KEYS.filter((key) => {
    const layers = settings.inspect(key);
    const value = layers?.workspaceFolderValue ?? layers?.workspaceValue ?? layers?.globalValue;
    return value !== undefined && value !== "";
  });
  return Object.fromEntries(chosen.map((key) => [key, settings.get(key)]));
}

/** Changes the layer that is in force, so that the change shows. */
export async function toggle(key: string): Promise<void> {
  const settings = workspace.getConfiguration("tell", window.activeTextEditor?.document.uri);
  const layers = settings.inspect(key);
  let target = ConfigurationTarget.Global;
  if (layers?.workspaceFolderValue !== undefined) {
    target = ConfigurationTarget.WorkspaceFolder;
  } else if (layers?.workspaceValue !== undefined) {
    target = ConfigurationTarget.Workspace;
  }
  await settings.update(key, !settings.get(key), target);
}
