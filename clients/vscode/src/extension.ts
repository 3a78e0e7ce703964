// Starts the server when there is prose to check, and again when the choice of program changes.

import { commands, ExtensionContext, languages, LogOutputChannel, window, workspace } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";
import { createClient, DOCUMENTS } from "./client";
import { chosenProgram, findProgram } from "./program";
import { toggle } from "./settings";
import { Status, StatusBar } from "./status";

const HOW_TO_INSTALL = 'In a clone of TELL, run "pipx install ." or "uv tool install .", or set tell.path.';

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("TELL", { log: true });
  const statusBar = new StatusBar(() => {
    const document = window.activeTextEditor?.document;
    return document !== undefined && languages.match(DOCUMENTS, document) > 0;
  });

  let starting: Promise<void> | undefined;
  const restart = () => (starting = (starting ?? Promise.resolve()).then(() => start(log, statusBar)));
  const hasProse = () => workspace.textDocuments.some((document) => languages.match(DOCUMENTS, document));
  const startIfNeeded = () => starting ?? (hasProse() ? restart() : undefined);

  context.subscriptions.push(
    log,
    statusBar,
    commands.registerCommand("tell.restart", restart),
    commands.registerCommand("tell.showLog", () => log.show()),
    commands.registerCommand("tell.toggleHints", () => toggle("inlay_hints")),
    commands.registerCommand("tell.toggleHeatMap", () => toggle("heat_map")),
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidGrantWorkspaceTrust(() => starting && restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("tell.path")) {
        void (starting && restart());
      } else if (change.affectsConfiguration("tell") && client?.isRunning()) {
        void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
      }
    }),
  );
  await startIfNeeded();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A client that never started refuses to stop.
  await stopping?.dispose().catch(() => {});
}

async function start(log: LogOutputChannel, statusBar: StatusBar): Promise<void> {
  await deactivate();
  const program = findProgram();
  if (program === undefined) {
    statusBar.reset("The tell program was not found.");
    void explainHowToInstall();
    return;
  }
  log.info(`Starting ${program}`);
  client = createClient(program, log);
  client.onNotification("tell/status", (news: { uri: string; status: Status | null }) =>
    statusBar.update(news.uri, news.status),
  );
  client.onDidChangeState(({ newState }) => {
    const alive = newState === State.Starting || newState === State.Running;
    statusBar.reset(alive ? undefined : "The server is not running.");
    void commands.executeCommand("setContext", "tell.running", newState === State.Running);
  });
  // The client has told the writer why already.
  await client.start().catch(() => {});
}

async function explainHowToInstall(): Promise<void> {
  const missing = chosenProgram() ? "The program that tell.path names" : "TELL's server";
  const choice = await window.showWarningMessage(`${missing} was not found. ${HOW_TO_INSTALL}`, "Try Again", "Set Path");
  if (choice === "Try Again") {
    await commands.executeCommand("tell.restart");
  } else if (choice === "Set Path") {
    await commands.executeCommand("workbench.action.openSettings", "tell.path");
  }
}
