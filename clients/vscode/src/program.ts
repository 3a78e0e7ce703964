// Finds the `tell` program. An untrusted workspace has no say in which one runs.

import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { ConfigurationTarget, window, workspace } from "vscode";

const WINDOWS = process.platform === "win32";

export function chosenProgram(): string | undefined {
  const settings = workspace.getConfiguration("tell");
  return (workspace.isTrusted ? settings.get<string>("path") : settings.inspect<string>("path")?.globalValue) || undefined;
}

/** The choice is saved where it takes effect: in the workspace's settings only if they name a program already. */
export async function pickProgram(): Promise<void> {
  const [file] = (await window.showOpenDialog({ title: "Choose the tell program", openLabel: "Choose" })) ?? [];
  const settings = workspace.getConfiguration("tell");
  const inWorkspace = workspace.isTrusted && settings.inspect("path")?.workspaceValue !== undefined;
  if (file) {
    await settings.update("path", file.fsPath, inWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
  }
}

export function findProgram(): string | undefined {
  return candidates(chosenProgram()?.replace(/^~(?=[\\/])/, homedir())).find(isProgram);
}

/** What a program answered in place of TELL's version. Started as the server, it would only crash again and again. */
export function whyNotTell(program: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = execFile(program, ["--version"], { cwd: workingFolder(), timeout: 60_000 }, (error, output) =>
      resolve(/^tell \d/m.test(output) ? undefined : (error?.message ?? output)),
    );
    child.stdin?.end();
  });
}

/** Version managers such as pyenv choose a Python by a file in the working folder. */
export function workingFolder(): string {
  return (workspace.isTrusted && folders()[0]) || homedir();
}

function candidates(chosen: string | undefined): string[] {
  const trusted = workspace.isTrusted ? folders() : [];
  if (chosen === undefined) {
    const environments = trusted.map((folder) => path.join(folder, ".venv", WINDOWS ? "Scripts" : "bin"));
    return within([...environments, ...searchPath()], "tell");
  }
  if (path.isAbsolute(chosen)) {
    return [chosen];
  }
  return within(chosen === path.basename(chosen) ? searchPath() : trusted, chosen);
}

/** An editor started from a desktop may lack the folder that pipx and uv install into. */
function searchPath(): string[] {
  const entries = [...(process.env.PATH ?? "").split(path.delimiter), path.join(homedir(), ".local", "bin")];
  const untrusted = workspace.isTrusted ? [] : folders();
  return entries.filter((entry) => path.isAbsolute(entry) && !untrusted.some((folder) => holds(folder, entry)));
}

function within(places: string[], name: string): string[] {
  return places.map((place) => programIn(place, name));
}

export function programIn(folder: string, name = "tell"): string {
  return path.join(folder, WINDOWS && !path.extname(name) ? `${name}.exe` : name);
}

function folders(): string[] {
  return (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

export function holds(folder: string, entry: string): boolean {
  const way = path.relative(folder, entry);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
